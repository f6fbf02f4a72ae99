package e2e_test

import (
	"os"
	"path/filepath"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func pagePrivateCA(d desk) {
	const secure = "https://localhost:8443/next.html"
	d.sh(`cd ~; key="-newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 2"
		openssl req -x509 $key -subj /CN=Company -keyout ca.key -out ca.pem
		openssl req -x509 $key -subj /CN=localhost -keyout site.key -out site.pem -CA ca.pem -CAkey ca.key \
			-addext subjectAltName=DNS:localhost -addext basicConstraints=CA:false`)
	d.do("exec", "command", "cd ~/site; openssl s_server -quiet -WWW -accept 8443 -cert ../site.pem -key ../site.key", "background", true)
	d.do("wait", "until", "port", "value", 8443)
	d.has(d.refused("failed", "browser", "action", "navigate", "url", secure), "ca_certificates")

	d.bed.Must("cp", "default:/home/agent/ca.pem", d.bed.Home)
	reconfigure := func(text string) {
		os.WriteFile(filepath.Join(d.bed.Home, "cubicle.conf"), []byte(text), 0o600)
		d.bed.Must("do", "daemon", "action=exit")
	}
	reconfigure("ca_certificates = ca.pem")
	d.has(d.bed.Sh("curl -sS "+secure), "Arrived")
	d.until("Chromium to trust the site", func() bool {
		return !d.Call("browser", testbed.Args{"action": "navigate", "url": secure}).IsError
	})
	d.holds(`isSecureContext && document.body.innerText.includes("Arrived")`)
	d.visit("next.html")

	reconfigure("")
	d.has(d.bed.Sh("curl -s "+secure+" || echo exit $?"), "exit 60")
}
