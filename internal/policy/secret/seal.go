package secret

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

const sealFormat = "cubicle variables 1\n"

// variables is what is sealed of an autostart job. Secrets go by name, so each boot gets their present values.
// A guest cannot forge the form, and so cannot ask for a secret that no call has given it.
type variables struct {
	Env     action.Env `json:"env"`
	Secrets []string   `json:"secrets"`
}

// withSeal adds the sealed form of what was asked for to a request whose secrets are filled in.
func (v *Vault) withSeal(asked *action.ExecRequest, filled action.ExecRequest) (action.Request, error) {
	if len(filled.Env) == 0 {
		return &filled, nil
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	key, err := boxIn(v.home).ensureKey()
	if err != nil {
		return nil, action.Errorf(action.Unavailable, "nothing was done, because the job's variables cannot be encrypted: %v", err).
			Then("the operator must check %s in %s", keyFile, v.home)
	}
	text, _ := json.Marshal(variables{asked.Env, asked.Secrets}) // Strings always encode.
	sealed := base64.StdEncoding.EncodeToString(key.Seal(nil, nil, text, []byte(sealFormat)))
	filled.Env = append(slices.Clip(filled.Env), link.SealedPrefix+sealed)
	return &filled, nil
}

// Unseal gives an autostart job its variables.
func (v *Vault) Unseal(sealed string) (action.Env, error) {
	if err := v.load(); err != nil {
		return nil, err
	}
	key, keyErr := boxIn(v.home).key()
	text, err := base64.StdEncoding.DecodeString(sealed)
	if err = errors.Join(keyErr, err); err == nil {
		text, err = key.Open(nil, nil, text, []byte(sealFormat))
	}
	var opened variables
	if err != nil || json.Unmarshal(text, &opened) != nil {
		return nil, action.Errorf(action.Denied, "its variables are damaged, or were encrypted with another %s", keyFile).Then("kill the job, and exec it again")
	}
	filled, err := (&action.ExecRequest{Env: opened.Env, Secrets: opened.Secrets}).WithSecrets(v.take)
	if err != nil {
		return nil, err
	}
	return filled.(*action.ExecRequest).Env, nil
}
