package desktop

import (
	"github.com/cubicle-computer/cubicle/action"
)

// dropSpareRows leaves out the rows that a virtual table has made beyond the view, unless the look is at that table.
func dropSpareRows(items []*item, root *item, reply *action.Reply) []*item {
	noted := map[*item]bool{}
	return keep(items, func(it *item) bool {
		table := it.spareRowOf()
		if table == nil || root != nil && root.within(table) {
			return true
		}
		if !noted[table] {
			noted[table] = true
			reply.Notef("More rows of %s are out of view. show=table gives all.", table.Label())
		}
		return false
	})
}

// spareRowOf returns the virtual table in which an element lies in a row that is out of view, or nil.
func (it *item) spareRowOf() *item {
	inSpareRow := false
	for up := it; up != nil; up = up.parent {
		if up.is(Virtual) && inSpareRow && !up.Offscreen {
			return up
		}
		inSpareRow = inSpareRow || up.Role == "row" && up.Offscreen
	}
	return nil
}
