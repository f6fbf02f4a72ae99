package secret

import (
	"path/filepath"

	"github.com/cubicle-computer/cubicle/action"
)

// The secrets are a JSON list in a [Box].
const vaultFile, vaultFormat, keyFile = "secrets.enc", "cubicle secrets 1\n", "secrets.key"

func boxIn(home string) Box {
	return Box{Path: filepath.Join(home, vaultFile), KeyPath: filepath.Join(home, keyFile), Format: vaultFormat}
}

func readFile(home string) (entries []entry, _ error) {
	if err := boxIn(home).Read(&entries); err != nil {
		return nil, action.Errorf(action.Unavailable, "nothing was done, because the secrets cannot be read, and so cannot be scrubbed: %v", err).
			Then("the operator must put %s and %s back in %s, or move both away and set the secrets again", vaultFile, keyFile, home)
	}
	return entries, nil
}
