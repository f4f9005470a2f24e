// Package text writes for people: in English or Korean, wrapped, and in columns.
//
// The code says everything in English, as a [Phrase]. The files korean_*.go hold the translations:
//
//	lang.Say("Second %v", 9)   // "Second 9", or "9초"
package text

import (
	"fmt"
	"strings"
)

// A Language is English or Korean.
type Language int

// The languages.
const (
	English Language = iota
	Korean
)

// ParseLanguage returns the language with the tag "en" or "ko".
func ParseLanguage(tag string) (Language, error) {
	switch tag {
	case "en":
		return English, nil
	case "ko":
		return Korean, nil
	}
	return English, Errorf("there is no language %q: choose en or ko", tag)
}

// OfLocale returns the language of a locale such as "ko_KR.UTF-8". It is English for all but Korean.
func OfLocale(locale string) Language {
	if parts := strings.FieldsFunc(locale, func(r rune) bool { return strings.ContainsRune("_-.@", r) }); len(parts) > 0 && parts[0] == "ko" {
		return Korean
	}
	return English
}

// String returns the language's tag.
func (l Language) String() string {
	if l == Korean {
		return "ko"
	}
	return "en"
}

// A Phrase is an English format for package fmt, and the key to its translation.
// A test fails for any constant of this type that has no Korean.
type Phrase string

// Say fills in a phrase. Arguments that are phrases or errors, or have a method In as [Message] has, are translated too.
func (l Language) Say(p Phrase, args ...any) string {
	said := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case Phrase:
			said[i] = l.Translate(arg)
		case interface{ In(Language) string }:
			said[i] = arg.In(l)
		case error:
			said[i] = l.Error(arg)
		default:
			said[i] = arg
		}
	}
	return fmt.Sprintf(l.Translate(p), said...)
}

// Translate returns a phrase with its verbs left as they are. One that has no translation stays English.
func (l Language) Translate(p Phrase) string {
	if l == Korean {
		for _, part := range korean {
			if translation, ok := part[p]; ok {
				return translation
			}
		}
	}
	return string(p)
}

// A Message is a phrase with its arguments, for code that does not know the reader's language.
// The zero Message is empty.
type Message struct {
	phrase Phrase
	args   []any
}

// NewMessage keeps a phrase and its arguments for [Message.In].
func NewMessage(p Phrase, args ...any) Message { return Message{p, args} }

// Count returns a message such as "1 apple" or "2 apples".
func Count(n int, one, many Phrase) Message {
	if n == 1 {
		return NewMessage(one, n)
	}
	return NewMessage(many, n)
}

// In returns the message in a language.
func (m Message) In(l Language) string { return l.Say(m.phrase, m.args...) }

// String returns the message in English.
func (m Message) String() string { return m.In(English) }

// Errorf returns an error that reads in English, and that [Language.Error] translates.
// It wraps each argument that is an error; write %v for it.
func Errorf(p Phrase, args ...any) error { return &messageError{Message{p, args}} }

type messageError struct{ Message }

func (e *messageError) Error() string { return e.String() }

func (e *messageError) Unwrap() (causes []error) {
	for _, arg := range e.args {
		if cause, ok := arg.(error); ok {
			causes = append(causes, cause)
		}
	}
	return causes
}

// Error returns the text of err, in which whatever was made by [Errorf] is translated.
// The words of other errors, such as the system's, stay as they are.
func (l Language) Error(err error) string {
	var causes []error
	switch err := err.(type) { //nolint:errorlint // it takes the chain apart link by link
	case *messageError:
		return err.In(l)
	case interface{ Unwrap() error }:
		causes = []error{err.Unwrap()}
	case interface{ Unwrap() []error }:
		causes = err.Unwrap()
	}
	words := err.Error()
	for _, cause := range causes {
		if cause != nil && l != English {
			words = strings.Replace(words, cause.Error(), l.Error(cause), 1)
		}
	}
	return words
}
