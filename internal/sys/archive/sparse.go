package archive

import (
	"archive/tar"
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"maps"
)

const tarBlock = 512

// Extent is a stretch of a file that holds data.
type Extent struct{ At, Size int64 }

// WriteSparse adds a file of head.Size bytes to a tar stream, without its holes. It leaves only the header to
// package tar, which cannot do that. The extents are in order, and open gives the content of each by its index.
func WriteSparse(out io.Writer, head *tar.Header, data []Extent, open func(i int) (io.Reader, error)) (err error) {
	var stored int64
	for _, e := range data {
		stored += e.Size
	}
	if stored == head.Size {
		err = tar.NewWriter(out).WriteHeader(head)
	} else {
		err = sparseHeader(out, *head, data, stored)
	}
	if err != nil {
		return err
	}
	for i, e := range data {
		content, err := open(i)
		if err == nil {
			_, err = io.CopyN(out, content, e.Size)
		}
		if err != nil {
			return err
		}
	}
	_, err = out.Write(padding(stored))
	return err
}

// sparseHeader writes a header and a map of GNU's sparse format 1.0.
func sparseHeader(out io.Writer, head tar.Header, data []Extent, stored int64) error {
	chart := fmt.Appendln(nil, len(data)+1)
	for _, e := range data {
		chart = fmt.Appendf(chart, "%d\n%d\n", e.At, e.Size)
	}
	chart = fmt.Appendf(chart, "%d\n0\n", head.Size)
	chart = append(chart, padding(int64(len(chart)))...)

	// Package tar drops records with this prefix, so they pass under another of its length, which no guest can guess.
	const prefix = "GNU.sparse."
	alias := rand.Text()[:len(prefix)]
	records := map[string]string{alias + "major": "1", alias + "minor": "0", alias + "name": head.Name, alias + "realsize": fmt.Sprint(head.Size)}
	maps.Copy(records, head.PAXRecords)
	head.Name, head.Size, head.PAXRecords = "GNUSparseFile.0/data", int64(len(chart))+stored, records
	var header bytes.Buffer
	if err := tar.NewWriter(&header).WriteHeader(&head); err != nil {
		return err
	}
	_, err := out.Write(append(bytes.ReplaceAll(header.Bytes(), []byte(alias), []byte(prefix)), chart...))
	return err
}

func padding(size int64) []byte { return make([]byte, -size&(tarBlock-1)) }
