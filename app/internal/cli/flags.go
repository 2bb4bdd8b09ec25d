package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"github.com/dinalens/dinalens/app/internal/i18n"
)

// flags is a command's flags, in the sections that its help shows.
type flags struct {
	set      *pflag.FlagSet
	sections []section
}

type section struct {
	titleKey string
	flags    []flagHelp
}

type flagHelp struct {
	name, placeholder string
	usage             i18n.Message
}

func newFlags() *flags {
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	return &flags{set: set}
}

func (f *flags) section(titleKey string) {
	f.sections = append(f.sections, section{titleKey: titleKey})
}

func (f *flags) describe(name, placeholder string, usage i18n.Message) {
	last := &f.sections[len(f.sections)-1]
	last.flags = append(last.flags, flagHelp{name, placeholder, usage})
}

// add defines a flag that takes a value. set's error says what was expected.
func (f *flags) add(name, placeholder string, usage i18n.Message, set func(string) error) {
	f.set.Func(name, "", set)
	f.describe(name, placeholder, usage)
}

func (f *flags) toggle(name, usageKey string, to *bool) {
	short := ""
	if name == "help" {
		short = "h"
	}
	f.set.BoolVarP(to, name, short, false, "")
	f.describe(name, "", i18n.M(usageKey))
}

func (f *flags) text(name, placeholder, usageKey string, to *string) {
	value(f, name, placeholder, i18n.M(usageKey), to, parseText)
}

// value defines a flag that parse turns into *to.
func value[T any](f *flags, name, placeholder string, usage i18n.Message, to *T, parse func(string) (T, error)) {
	f.add(name, placeholder, usage, func(text string) (err error) {
		*to, err = parse(text)
		return err
	})
}

// choice defines a flag that takes one of a few words.
func choice[T ~string](f *flags, name, usageKey string, to *T, choices []T) {
	usage := i18n.M(usageKey)
	if *to != "" {
		usage = withDefault(usageKey, *to)
	}
	value(f, name, strings.Join(names(choices), "|"), usage, to, parseChoice(choices))
}

// entries defines a flag that can be repeated, each time with KEY=VALUE.
func entries[K comparable, V any](f *flags, name, placeholder string, usage i18n.Message, to *map[K]V, key func(string) (K, error), parse func(string) (V, error)) {
	f.add(name, placeholder, usage, func(text string) error {
		left, right, found := strings.Cut(text, "=")
		if !found {
			return i18n.M("cli.want_form", i18n.Text(placeholder))
		}
		k, keyErr := key(left)
		v, err := parse(right)
		if *to == nil {
			*to = map[K]V{}
		}
		(*to)[k] = v
		return errors.Join(keyErr, err)
	})
}

func withDefault[T any](usageKey string, standard T) i18n.Message {
	return i18n.M("cli.default", i18n.M(usageKey), i18n.Text(fmt.Sprint(standard)))
}

func (f *flags) given(name string) bool { return f.set.Changed(name) }

// parse returns the arguments that are no flags.
func (f *flags) parse(args []string) ([]string, error) {
	err := f.set.Parse(args)
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		name := "--" + unknown.GetSpecifiedName()
		if short := unknown.GetSpecifiedShortnames(); short != "" {
			name = "-" + short
		}
		return nil, misuse("cli.unknown_flag", i18n.Text(name))
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return nil, misuse("cli.needs_value", i18n.Text(bare.GetFlag().Name))
	}
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return nil, misuse("cli.bad_value", i18n.Text(bad.GetFlag().Name), i18n.Text(bad.GetValue()), i18n.FromError(bad.Unwrap()))
	}
	if err != nil {
		return nil, usageError{err}
	}
	return f.set.Args(), nil
}
