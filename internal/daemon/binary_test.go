package daemon

import "testing"

func TestOnlyAHigherReleaseIsNewer(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"0.10.0", "0.9.9"}: true, {"v1.0.0", "0.99.0"}: true, {"0.1.0", "0.1.0"}: false, {"0.1.0-dev", "0.1.0"}: false, {"0.1.0", "0.2.0"}: false,
		{"1.0.0", "1.0.0-rc1"}: true, {"1.0.0-rc2", "1.0.0-rc1"}: true,
	} {
		if newer(pair[0], pair[1]) != want {
			t.Errorf("newer(%q) is not %v", pair, want)
		}
	}
}
