package kernel

import (
	"unicode/utf8"

	"snakelab/notebook/internal/eval"
)

// A draft is a cell that is being typed. Jupyter counts its cursor in code
// points, and the evaluator in bytes.
type draft struct {
	Code   string `json:"code"`
	Cursor *int   `json:"cursor_pos"` // nil is the end
}

func (d draft) offset() int {
	points := 0
	for offset := range d.Code {
		if d.Cursor != nil && points >= *d.Cursor {
			return offset
		}
		points++
	}
	return len(d.Code)
}

func (d draft) cursorAt(offset int) int { return utf8.RuneCountInString(d.Code[:offset]) }

func (k *kernel) complete(d draft) object {
	completion := k.session.Complete(d.Code, d.offset())
	start, end := d.cursorAt(completion.Start), d.cursorAt(completion.End)
	matches, details := []string{}, []object{}
	for _, match := range completion.Matches {
		matches = append(matches, match.Text)
		details = append(details, object{"start": start, "end": end, "text": match.Text, "type": match.Kind, "signature": match.Detail})
	}
	return object{
		"status":       "ok",
		"matches":      matches,
		"cursor_start": start,
		"cursor_end":   end,
		"metadata":     object{"_jupyter_types_experimental": details}, // JupyterLab labels its menu from these
	}
}

func (k *kernel) inspect(d draft) object {
	text, found := k.session.Inspect(d.Code, d.offset())
	data := object{}
	if found {
		data["text/plain"] = text
	}
	return object{"status": "ok", "found": found, "data": data, "metadata": object{}}
}

func isComplete(d draft) object {
	switch {
	case eval.IsInvalid(d.Code):
		return object{"status": "invalid"}
	case eval.IsCompleteGo(d.Code):
		return object{"status": "complete"}
	}
	return object{"status": "incomplete", "indent": "\t"}
}
