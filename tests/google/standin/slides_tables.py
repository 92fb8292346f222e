"""A presentation's requests about tables."""

from tests.google.standin.discovery import InvalidError, validate_mask

EMU = {"EMU": 1, "PT": 12_700}
_NARROWEST = 406_400


class Tables:
    def _create_table(self, request):
        object_id, properties = self._claim(request["objectId"]), request["elementProperties"]
        rows, columns, transform = request["rows"], request["columns"], properties["transform"]
        if min(rows, columns) < 1:
            raise InvalidError("A table must have at least one row and one column.")
        scale_and_shear = [transform.get(name, 0) for name in ("scaleX", "scaleY", "shearX", "shearY")]
        if scale_and_shear != [1, 1, 0, 0]:
            raise InvalidError("Table transforms must have a scale of 1 and no shear components.")
        width, height = (_emu(properties["size"][side]) for side in ("width", "height"))

        def cell(row, column):
            location = {name: index for name, index in (("rowIndex", row), ("columnIndex", column)) if index}
            return {"location": location, "rowSpan": 1, "columnSpan": 1}

        table = {
            "rows": rows,
            "columns": columns,
            "tableColumns": [{"columnWidth": _dimension(width / columns)} for _ in range(columns)],
            "tableRows": [
                {"rowHeight": _dimension(height / rows), "tableCells": [cell(row, each) for each in range(columns)]}
                for row in range(rows)
            ],
        }
        element = {"objectId": object_id, "size": properties["size"], "transform": transform, "table": table}
        self.element(properties["pageObjectId"]).setdefault("pageElements", []).append(element)
        return {"objectId": object_id}

    def _update_table_column_properties(self, request):
        columns = self._table(request, "TableColumnProperties")["tableColumns"]
        width = _emu(request["tableColumnProperties"]["columnWidth"])
        if width < _NARROWEST:
            raise InvalidError("The column width must be at least 32 points.")
        for column in _chosen(columns, request.get("columnIndices")):
            column["columnWidth"] = _dimension(width)

    def _update_table_row_properties(self, request):
        for row in _chosen(self._table(request, "TableRowProperties")["tableRows"], request.get("rowIndices")):
            row["tableRowProperties"] = request["tableRowProperties"]

    def _update_table_cell_properties(self, request):
        for cell in _cells(self._table(request, "TableCellProperties"), request.get("tableRange")):
            old, new = cell.get("tableCellProperties", {}), request["tableCellProperties"]
            cell["tableCellProperties"] = self._restyled(old, new, request["fields"], "TableCellProperties")

    def _update_table_border_properties(self, request):
        """Checked, but not kept: nothing reads a border back."""
        _cells(self._table(request, "TableBorderProperties"), request.get("tableRange"))

    def _table(self, request, schema):
        validate_mask(self.api, schema, request.get("fields", ""))
        if "table" not in (element := self.element(request["objectId"])):
            raise InvalidError(f"The object ({request['objectId']}) is not a table.")
        return element["table"]


def _cells(table, table_range):
    rows = columns = None
    if table_range:
        row, column = (table_range["location"].get(name, 0) for name in ("rowIndex", "columnIndex"))
        rows, columns = range(row, row + table_range["rowSpan"]), range(column, column + table_range["columnSpan"])
    return [cell for row in _chosen(table["tableRows"], rows) for cell in _chosen(row["tableCells"], columns)]


def _chosen(items, indexes):
    if any(not 0 <= index < len(items) for index in indexes or ()):
        raise InvalidError("The index is outside the table.")
    return [items[index] for index in indexes] if indexes else items


def _emu(dimension):
    return dimension["magnitude"] * EMU[dimension["unit"]]


def _dimension(emu):
    return {"magnitude": emu, "unit": "EMU"}
