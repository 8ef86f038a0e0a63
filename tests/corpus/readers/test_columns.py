import pytest

from indic_exp.corpus.readers.labelled import read_labelled
from indic_exp.corpus.readers.options import ReadOptions
from indic_exp.corpus.readers.unlabelled import open_documents
from indic_exp.errors import DataError


@pytest.mark.parametrize(
    "names",
    [(" Category ", "CONTENT"), ("labels", "headings"), ("వర్గం", "వార్త"), ("Class", "News Text")],
)
def test_usual_names_in_any_order_and_case(rows, write, as_csv, names):
    table = [("", *names), *((n, label, text) for n, (text, label) in enumerate(rows))]
    read = read_labelled(write("a.csv", as_csv(table)))
    assert list(zip(read.texts.to_pylist(), read.labels, strict=True)) == rows
    assert read.notes == []


def test_columns_without_a_header_are_noted(rows, write, as_csv):
    read = read_labelled(write("a.csv", as_csv((n, y, x) for n, (x, y) in enumerate(rows))))
    assert read.labels == [label for _, label in rows]
    assert "text is taken from column_3" in read.notes[0]
    assert "label is taken from column_2" in read.notes[1]


def test_the_body_is_preferred_to_the_headline_with_a_note(write):
    read = read_labelled(write("a.csv", "headline,article,label\nh,the body,x\n"))
    assert read.texts.to_pylist() == ["the body"]
    assert "corpus.text_column" in read.notes[0]


@pytest.mark.parametrize("name", ["category", "label_text"])
def test_names_are_preferred_to_their_codes(write, pairs, name):
    path = write("a.csv", f"text,label,{name}\na,0,art\nb,1,law\nc,0,art\n")
    assert [label for _, label in pairs(path)] == ["art", "law", "art"]


def test_ambiguous_columns_are_listed_with_the_override(write, pairs):
    path = write("a.csv", "text,body,topic,category\na,b,x,p\nc,d,x,q\n")
    with pytest.raises(DataError, match=r'text or body.*topic \("x"\).*corpus\.text_column'):
        pairs(path)
    with pytest.raises(DataError, match=r"topic or category.*corpus\.label_column"):
        pairs(path, text_column="Body")
    with pytest.raises(DataError, match="--text-column"):
        open_documents(path)
    assert pairs(path, text_column=2, label_column="4") == [("b", "p"), ("d", "q")]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"label_column": "lable"}, "Did you mean label"),
        ({"text_column": 0}, "position from 1 to 2"),
        ({"text_column": "text", "label_column": 1}, "both the text and the label"),
    ],
)
def test_a_wrong_column_is_refused(write, pairs, options, message):
    with pytest.raises(DataError, match=message):
        pairs(write("a.csv", "text,label\na,b\n"), **options)


@pytest.mark.parametrize(
    "content", ["id,text\n1,a b\n2,c d\n", "text,url\na b,u/1\nc d,u/2\ne,u/3\n"]
)
def test_a_column_that_never_repeats_is_not_taken_for_labels(write, pairs, content):
    with pytest.raises(DataError, match=r"label column .* was not found"):
        pairs(write("a.csv", content))


def test_own_ids_count_only_if_unique_and_blank_groups_stay_apart(write):
    path = write("a.csv", "ID,text,label,site\n007,a,x,s\n8,b,y,\n9,c,y,\n")
    read = read_labelled(path, ReadOptions(group_column="site"))
    assert read.ids == ["007", "8", "9"]
    assert read.groups[0] == "s"
    assert len(set(read.groups)) == 3
    assert read_labelled(write("b.csv", "id,text,label\n7,a,x\n7,b,y\n")).ids == ["2", "3"]


@pytest.mark.parametrize("pointer", ["{}", "story_{}.txt", "https://example.org/{}"])
def test_a_column_that_only_points_to_the_article_is_not_the_text(rows, write, as_csv, pointer):
    table = [(pointer.format(number), *row) for number, row in enumerate(rows)]
    path = write("a.csv", as_csv([("article", "headline", "label"), *table]))
    assert read_labelled(path).texts.to_pylist() == [text for text, _ in rows]
    assert open_documents(path).text_column == "headline"
