package lesson

import (
	"regexp"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
)

var signInWords = regexp.MustCompile(`(?i)\b(sign|log)[ -]?(in|on)\b|anmeld|connexion|iniciar sesión`)

// markSignIn marks the moments that sign in to a site before the job proper. A computer that has done the job is still signed in.
func markSignIn(moments []*moment) {
	password := slices.IndexFunc(moments, func(m *moment) bool { return m.Verb == action.Type.Name && m.hits("password") })
	if password < 0 {
		return
	}
	form := moments[password].Locator.Window
	onForm := func(m *moment) bool { return m.Locator != nil && m.Locator.Window == form }
	leadsOn := func(m *moment) bool { return m.sign(action.SignPage) != nil }

	first, last := password, password
	for first > 0 && onForm(moments[first-1]) && !leadsOn(moments[first-1]) {
		first--
	}
	for last < len(moments)-1 && !leadsOn(moments[last]) && onForm(moments[last+1]) {
		last++
	}
	// Another form with a password, such as one that adds a user, is the job itself.
	isSignIn := signInWords.MatchString(form) || moments[last].Locator.Role == "button" && signInWords.MatchString(moments[last].Locator.Name)
	goesOn := slices.ContainsFunc(moments[last+1:], func(m *moment) bool { return m.Verb != "" && m.Verb != action.Wait.Name })
	if !isSignIn || !goesOn || !leadsOn(moments[last]) {
		return
	}

	if first > 0 && leadsOn(moments[first-1]) {
		opener := moments[first-1]
		if opener.Locator != nil && signInWords.MatchString(opener.Locator.Name) {
			first--
		} else { // It leads to the form only while nobody is signed in.
			opener.sign(action.SignPage).Name = action.AnyText
			opener.Effect = []action.Sign{*opener.sign(action.SignPage)}
		}
	}
	for _, m := range moments[first : last+1] {
		m.signsIn = true
	}
}

// shareSignIn gives the steps of a sign-in the option once, unless an input says who signs in. It reports whether it did.
func shareSignIn(steps []action.Step) bool {
	namesUser := func(step action.Step) bool {
		return placeholders.MatchString(action.JSON([]any{step["text"], step["value"]}))
	}
	if len(steps) == 0 || slices.ContainsFunc(steps, namesUser) {
		return false
	}
	for _, step := range steps {
		step["once"] = "sign-in"
	}
	return true
}
