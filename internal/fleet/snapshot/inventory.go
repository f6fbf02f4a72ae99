package snapshot

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/gob"
	"errors"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
)

func (ss *Snapshots) inventoryOf(ctx context.Context, name string) (inventory, error) {
	c, err := ss.fleet.Find(action.Actor{}, name)
	if err != nil {
		return inventory{}, err
	}
	return ss.readComputer(ctx, c, "")
}

// TakeStock lists a computer's files and packages, for [Snapshots.ChangesSince].
func (ss *Snapshots) TakeStock(ctx context.Context, name string) ([]byte, error) {
	now, err := ss.inventoryOf(ctx, name)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed) // The level is valid.
	err = errors.Join(gob.NewEncoder(w).Encode(now), w.Close())
	return out.Bytes(), err
}

// ChangesSince compares a computer with its inventory, in about room bytes of text. What programs write by themselves is only counted.
func (ss *Snapshots) ChangesSince(ctx context.Context, name string, taken []byte, room int) (*action.Diff, error) {
	var was inventory
	r, err := gzip.NewReader(bytes.NewReader(taken))
	if err == nil {
		err = gob.NewDecoder(r).Decode(&was)
	}
	if err != nil || was.Format > inventoryFormat {
		return nil, errors.Join(errors.New("the earlier list of files cannot be read"), err)
	}
	now, err := ss.inventoryOf(ctx, name)
	if err != nil {
		return nil, err
	}
	files, packages := compare(was, now)
	total := len(files) + len(packages)
	// A package stands for its files.
	files = slices.DeleteFunc(files, func(d action.Difference) bool {
		return interest(d.Name) > 2 || interest(d.Name) == 2 && len(packages) > 0
	})
	return fitDiff(files, packages, total, room), nil
}
