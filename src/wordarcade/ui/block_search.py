"""Search of a page's blocks by type."""

from wordarcade.ui.blocks import Page, Row


def find_blocks[B](page: Page, block_type: type[B]) -> list[B]:
    """Return the blocks of `block_type`: the top-level ones, and then those in the columns of a `Row`."""
    nested = (block for row in page.blocks if isinstance(row, Row) for column in row.columns for block in column)
    return [block for block in (*page.blocks, *nested) if isinstance(block, block_type)]
