package adopt

import (
	"archive/tar"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// unpack runs as the computer's user, who thereby owns all. Its arguments are the folder, cp's rule for a name that
// is taken, and what to skip. Nothing is put in place unless the archive's last file says that it came whole.
const unpack = `set -euo pipefail
to=$1 rule=$2; shift 2
mkdir -p "$to"
stage=$(mktemp -d "$to/.cubicle-adopt.XXXXXX")
trap 'chmod -R u+rwX "$stage"; rm -rf "$stage"' EXIT
mkdir "$stage/files"
tar -xpi --no-same-owner --delay-directory-restore -C "$stage/files" --strip-components=1 --warning=no-timestamp
test -e "$stage/files/` + wholeMark + `" || { echo "the copy was cut off" >&2; exit 1; }
(cd "$stage/files" && rm -rf -- ` + wholeMark + ` "$@")
chmod --reference="$to" "$stage/files"
cp -alT "$rule" "$stage/files" "$to"`

const wholeMark = ".cubicle-adopted-whole"

// copy brings one folder over, and says what it held.
func (p Plan) copy(ctx context.Context, container string, f folder, replace bool) (string, error) {
	archive, err := p.Engine.Open(ctx, "GET /containers/"+container+"/archive?path="+url.QueryEscape(f.from+"/"), nil)
	if action.Is(err, action.NotFound) {
		return "  It has no " + f.from + ".", nil
	}
	if err != nil {
		return "", err
	}
	defer archive.Close()
	packed, pack := io.Pipe()
	var files, size int64
	read := make(chan error, 1)
	go func() {
		var err error
		files, size, err = sift(pack, archive)
		read <- err
		pack.CloseWithError(err)
	}()
	rule := "--update=none"
	if replace {
		rule = "--remove-destination"
	}
	var complaints strings.Builder
	request := &action.AttachRequest{Argv: append([]string{"bash", "-c", unpack, "adopt", f.to, rule}, f.skip...), On: action.On{Computer: p.Computer}}
	reply, err := p.Call(ctx, request, &action.Streams{In: packed, Out: io.Discard, Err: &complaints})
	_ = packed.Close()
	if cause := <-read; cause != nil && !errors.Is(cause, io.ErrClosedPipe) {
		return "", action.Errorf(action.Failed, "%s could not be read: %v", f.from, cause).Then("stop the container, and try again")
	}
	if err != nil {
		return "", err
	}
	if output, ran := reply.Result.(*action.Output); ran && output.ExitCode != 0 {
		return "", action.Errorf(action.Failed, "%s could not be unpacked: %s", f.from, action.Shorten(strings.TrimSpace(complaints.String()), 1000)).
			Then("remove the cause, and try again")
	}
	return fmt.Sprintf("  %s is in %s: %s, %s.", f.from, f.to, action.Plural(int(files), "file"), action.ByteCount(size)), nil
}

// sift copies an archive without devices, owners or setuid bits, and marks its end.
func sift(to io.Writer, from io.Reader) (files, size int64, _ error) {
	in, out := tar.NewReader(from), tar.NewWriter(to)
	for {
		h, err := in.Next()
		if errors.Is(err, io.EOF) {
			return files, size, errors.Join(out.WriteHeader(&tar.Header{Name: "top/" + wholeMark, Mode: 0o600}), out.Close())
		}
		if err != nil {
			return files, size, err
		}
		switch h.Typeflag {
		case tar.TypeReg, tar.TypeLink, tar.TypeSymlink:
			files, size = files+1, size+h.Size
		case tar.TypeDir, tar.TypeFifo:
		default:
			continue
		}
		plain := &tar.Header{Typeflag: h.Typeflag, Name: h.Name, Linkname: h.Linkname, Size: h.Size, Mode: h.Mode & 0o777, ModTime: h.ModTime}
		if err := out.WriteHeader(plain); err != nil {
			return files, size, err
		}
		if _, err := io.Copy(out, in); err != nil {
			return files, size, err
		}
	}
}
