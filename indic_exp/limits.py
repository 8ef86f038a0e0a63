"""Input past these limits is refused at once. docs/limits.md lists them."""

DOCUMENT_BYTES = 50 * 2**20
CATEGORIES = 1000
NESTING = 32
UNPACKED_BYTES = 8 * 2**30
