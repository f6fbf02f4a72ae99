package desktop

import (
	"image"
	"slices"
	"strings"
)

// joinRows makes one line of the plain cells in a row of a list: the first gives the name, and the others the value.
func joinRows(nodes []*Node) []*Node {
	if !slices.ContainsFunc(nodes, func(n *Node) bool { return n.Role == "cell" }) {
		return nodes
	}
	var out []*Node
	var row *Node
	for _, n := range nodes {
		name, plain := plainCell(n)
		switch {
		case !plain:
			out = append(out, n)
		case name == "":
		case row != nil && row.Bounds.Min.Y == n.Bounds.Min.Y && !n.Is(Hidden) && !n.Bounds.Empty():
			row.Value = strings.TrimPrefix(row.Value+" | "+name, " | ")
			cell := *n
			cell.Name = name
			row.cells = append(row.cells, &cell)
		default:
			joined := *n
			joined.Name, joined.Value, joined.Children = name, "", nil
			row, out = &joined, append(out, &joined)
		}
	}
	return out
}

// plainCell returns the text of a cell that holds nothing else.
func plainCell(n *Node) (text string, plain bool) {
	if n.Role != "cell" || n.Is(Editable|Checkable|InPage) {
		return "", false
	}
	text = strings.TrimSpace(n.Name)
	for _, child := range n.Children {
		part, plain := plainCell(child)
		if !plain {
			return "", false
		}
		if !strings.Contains(text, part) {
			text = strings.TrimSpace(text + " " + part)
		}
	}
	return text, true
}

// narrowed returns the cell of a joined row that has a text, since a table may take each cell's input by itself. For any other text it returns the row.
func (it *item) narrowed(text string) *item {
	if it.node == nil || text == "" || foldName(it.Name) == foldName(text) {
		return it
	}
	i := slices.IndexFunc(it.node.cells, func(n *Node) bool { return foldName(n.Name) == foldName(text) })
	if i < 0 {
		return it
	}
	cell := *it
	cell.node, cell.cell, cell.area = it.node.cells[i], text, image.Rectangle{}
	cell.Element = elementOf(cell.node, it.Depth)
	cell.Ref = it.Ref
	if it.parent != nil && !it.area.Empty() {
		cell.area = cell.node.Bounds.Intersect(it.parent.area)
	}
	return &cell
}

// cellsNamed returns the later cells of joined rows that have a text.
func cellsNamed(rows []*item, text string) (cells []*item) {
	for _, row := range rows {
		if cell := row.narrowed(text); cell != row {
			cells = append(cells, cell)
		}
	}
	return cells
}
