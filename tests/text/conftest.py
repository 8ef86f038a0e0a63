import pytest


@pytest.fixture(scope="session")
def sib200_sentences(real_data):
    def read(language):
        lines = (real_data / "sib200" / language / "train.tsv").read_text("utf-8").splitlines()
        return [line.split("\t")[2] for line in lines[1:]]

    return read
