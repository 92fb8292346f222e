// The selection in Google Slides, in the form that addon/hosts/google_slides_selection.py reads.

function slidesSelection_() {
  const selection = SlidesApp.getActivePresentation().getSelection();
  return { items: selection ? selectedItems_(selection) : [] };
}

/** @param {GoogleAppsScript.Slides.Selection} selection */
function selectedItems_(selection) {
  const type = SlidesApp.SelectionType;
  switch (selection.getSelectionType()) {
    case type.TEXT: {
      const range = selection.getTextRange();
      // A click on a text box leaves a bare caret, and the user means the box.
      if (!range || range.isEmpty()) return selectedFrames_(selection);
      const highlight = { text: range.asString(), start: range.getStartIndex(), end: range.getEndIndex() };
      return selectedFrames_(selection).map((frame) => ({ ...frame, highlight }));
    }
    case type.TABLE_CELL:
    case type.PAGE_ELEMENT:
      return selectedFrames_(selection);
    case type.PAGE:
      return (selection.getPageRange()?.getPages() ?? []).map((page) => ({ id: page.getObjectId() }));
    case type.CURRENT_PAGE:
      return [{ id: selection.getCurrentPage().getObjectId() }];
    default:
      return [];
  }
}

/**
 * @param {GoogleAppsScript.Slides.Selection} selection
 * @returns {{id: string, cell?: number[]}[]}
 */
function selectedFrames_(selection) {
  const cells = selection.getTableCellRange()?.getTableCells() ?? [];
  if (cells.length) {
    const id = cells[0].getParentTable().getObjectId();
    return cells.map((cell) => ({ id, cell: [cell.getRowIndex(), cell.getColumnIndex()] }));
  }
  return (selection.getPageElementRange()?.getPageElements() ?? []).map((element) => ({ id: element.getObjectId() }));
}

/** @param {{id: string}} place A slide, or an element on one. */
function selectInSlides_({ id }) {
  const presentation = SlidesApp.getActivePresentation();
  const element = presentation.getPageElementById(id);
  if (element) element.select();
  else presentation.getSlideById(id)?.selectAsCurrentPage();
}
