package uia

import (
	"errors"
	"unsafe"
)

const gridGetItem, gridRowCount, gridColumnCount, tableColumnHeaders = 3, 4, 5, 4

// Shape needs the table pattern too. A view of icons has only the grid pattern, and its rows are no records.
func (e *element) Shape() (shape, error) {
	table, err := e.pattern(tablePattern)
	if err != nil {
		return shape{}, err
	}
	defer table.release()
	var rows, columns int32
	err = errors.Join(
		e.use(gridPattern, gridRowCount, uintptr(unsafe.Pointer(&rows))),
		e.use(gridPattern, gridColumnCount, uintptr(unsafe.Pointer(&columns))),
	)
	if err != nil {
		return shape{}, err
	}
	size := shape{Rows: int(rows), Columns: int(columns)}

	headers, err := table.fetch(tableColumnHeaders)
	if err != nil { // Not every table has any.
		return size, nil
	}
	defer headers.release()
	for column := range uintptr(columns) {
		text, err := e.textAt(headers, arrayGetElement, column)
		if err != nil {
			size.Headers = nil // Some of them might stand over the wrong columns.
			break
		}
		size.Headers = append(size.Headers, text)
	}
	return size, nil
}

func (e *element) Row(number, columns int) ([]string, error) {
	cells, err := e.pattern(gridPattern)
	if err != nil {
		return nil, err
	}
	defer cells.release()
	row := make([]string, columns)
	for column := range row {
		row[column], err = e.textAt(cells, gridGetItem, uintptr(number), uintptr(column))
		if err != nil {
			return nil, err
		}
	}
	return row, nil
}

// textAt returns the text of the cell or header that a method gives.
func (e *element) textAt(from *object, slot int, place ...uintptr) (string, error) {
	found, err := from.fetch(slot, place...)
	if err != nil {
		return "", err
	}
	cell := &element{automation: e.automation, object: found}
	defer cell.Release()
	_ = cell.use(virtualizedPattern, mainMethod) // Only a cell that its list has not made yet needs this.
	n, err := cell.Describe(true)
	switch {
	case err != nil:
		return "", err
	case n.Role == "password":
		return masked, nil
	case cell.properties.is(hasValue): // Its name is then often that of its column.
		return plainLines(n.Value), nil
	}
	return n.Name, nil
}
