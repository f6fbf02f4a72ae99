package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strconv"
)

func download(r *rig) {
	const size = 256 << 20
	block := make([]byte, 1<<20)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", strconv.Itoa(size))
		for range size / len(block) {
			_, _ = w.Write(block) // The client counts what arrives.
		}
	}))
	defer server.Close()
	host := fmt.Sprint("host.cubicle.internal:", server.Listener.Addr().(*net.TCPAddr).Port)
	r.bed.Must("network", "set", host)
	defer r.bed.Must("network", "off")

	curl := []string{"-sS", "--noproxy", "*", "-o", "/dev/null", "-w", "%{size_download} bytes in %{time_total}"}
	milliseconds := func(said string) float64 {
		seconds, _ := strconv.ParseFloat(r.want(said, fmt.Sprint(size, ` bytes in (\d+\.\d+)`))[0], 64) // The pattern has checked it.
		return 1000 * seconds
	}
	ours, theirs := alternate(max(r.samples/8, 1),
		func(int) float64 {
			return milliseconds(r.call("exec", args{"argv": append([]string{"curl", host}, curl...)}))
		},
		func(int) float64 {
			said, err := exec.CommandContext(context.Background(), "curl", append(curl, server.URL)...).CombinedOutput()
			if err != nil {
				r.Fatalf("curl on the host: %v\n%s", err, said)
			}
			return milliseconds(string(said))
		})
	r.add(compare("Download of 256 MiB", ours, "curl on the host's loopback", theirs, func(ours, theirs float64) (string, string, bool) {
		speed := size / 1e3 / ours
		return fmt.Sprintf("%s× as fast, %.0f MB/s", figure(theirs/ours), speed), "at least 0.25×, or 100 MB/s", theirs/ours >= 0.25 || speed >= 100
	}))
}
