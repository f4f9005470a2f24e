package literate

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

func edit(t *testing.T, path, pattern, replacement string) string {
	t.Helper()
	text := regexp.MustCompile(pattern).ReplaceAllString(read(t, path), replacement)
	if text == read(t, path) {
		t.Fatalf("no %s in:\n%s", pattern, text)
	}
	write(t, path, text)
	return text
}

func backups(path string) []string {
	found, _ := filepath.Glob(path + ".bak*")
	return found
}

func TestEditsInsideAnOutputAreNotLost(t *testing.T) {
	t.Parallel()
	path := create(t, "a.md", cells("Sample(1).At(3)", "6 * 7"))
	refresh(t, path)
	captioned := edit(t, path, `!\[[^]]*\]`, "![My caption]")
	wantEqual(t, check(t, path), "")
	wantEqual(t, refresh(t, path), captioned)
	wantAll(t, read(t, exported(t, path, "b.md")), "![My caption](b.pictures/")

	edit(t, path, `6 \* 7`, "6 * 8")
	wantAll(t, refresh(t, path), "My caption", "48")
	wantEqual(t, strings.Join(backups(path), ""), "") // nothing but an output of its own was replaced

	remarked := edit(t, path, "\n48\n", "\n48 <- look\n")
	wantNone(t, refresh(t, path), "look")
	wantEqual(t, read(t, path+".bak"), remarked)

	redrawn := edit(t, path, `At\(3\)`, "At(4)")
	wantNone(t, refresh(t, path), "My caption")
	wantEqual(t, read(t, path+".bak2"), redrawn)
}

func TestWhiteSpaceIsNotStale(t *testing.T) {
	t.Parallel()
	path := create(t, "a.md", cells(`fmt.Println("a  \nb")`, "Sample(1).At(3)", "1"))
	text := refresh(t, path)
	for _, saved := range []string{
		strings.TrimSuffix(text, "\n"),
		strings.Replace(text, "a  \nb", "a\nb", 1),
		strings.ReplaceAll(text, "\n", " \n"),
		strings.Replace(text, "\n", "\r\n", 7),
		strings.ReplaceAll(text, "-->\n", "-->\r\n"),
	} {
		write(t, path, saved)
		wantEqual(t, check(t, path), "")
		wantEqual(t, refresh(t, path), saved)
	}
}

func TestPicturesOfACopyStay(t *testing.T) {
	t.Parallel()
	path := create(t, "나의 a.md", cells("Sample(1).At(3)"))
	copied := filepath.Join(filepath.Dir(path), "copy.md")
	write(t, copied, refresh(t, path))
	edit(t, path, `At\(3\)`, "At(4)")
	refresh(t, path)
	if lost := open(t, copied).lost; lost != nil {
		t.Error(lost)
	}
	refresh(t, copied) // which gives it pictures of its own
	wantAll(t, check(t, path), "unused picture")
}

func TestPicturesAreAsPrivateAsTheirNotebook(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such modes")
	}
	t.Parallel()
	for _, ranBefore := range []bool{false, true} {
		path := create(t, "a.md", cells("Sample(1).At(3)"))
		if ranBefore {
			refresh(t, path)
		}
		noError(t, os.Chmod(path, 0o600))
		refresh(t, path)
		pictures, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "a.pictures", "*"))
		if info, err := os.Stat(pictures[0]); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("got %v, %v; want mode 0600", info.Mode(), err)
		}
	}
}

func TestWhatIsLeftOfProgressIsNotStale(t *testing.T) {
	t.Parallel()
	wantEqual(t, check(t, create(t, "a.ipynb", `{"nbformat":4,"cells":[{"cell_type":"code","source":"fmt.Println(1)\nfmt.Println(2)","outputs":[
		{"output_type":"stream","name":"stdout","text":"1\n"},
		{"output_type":"display_data","data":{"text/plain":""},"metadata":{}},
		{"output_type":"stream","name":"stdout","text":"2\n"}]}]}`)), "")
}
