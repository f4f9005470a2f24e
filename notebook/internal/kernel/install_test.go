package kernel

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestUserData(t *testing.T) {
	for _, test := range []struct{ goos, env, want string }{
		{"linux", "HOME=/h", "/h/.local/share/jupyter"},
		{"linux", "HOME=/h XDG_DATA_HOME=/x", "/x/jupyter"},
		{"linux", "HOME=/h JUPYTER_DATA_DIR=/j", "/j"},
		{"linux", "", ""},
		{"darwin", "HOME=/h XDG_DATA_HOME=/x", "/h/Library/Jupyter"},
		{"darwin", "HOME=/h JUPYTER_PLATFORM_DIRS=No", "/h/Library/Jupyter"},
		{"darwin", "HOME=/h JUPYTER_PLATFORM_DIRS=1", "/h/Library/Application Support/Jupyter"},
		{"windows", "APPDATA=/a USERPROFILE=/u", "/a/jupyter"},
		{"windows", "USERPROFILE=/u", "/u/.jupyter/data"},
		{"windows", "APPDATA=/a LOCALAPPDATA=/l JUPYTER_PLATFORM_DIRS=1", "/l/Jupyter"},
	} {
		env := map[string]string{}
		for setting := range strings.FieldsSeq(test.env) {
			name, value, _ := strings.Cut(setting, "=")
			env[name] = value
		}
		got, err := userData(test.goos, func(name string) string { return env[name] })
		if filepath.ToSlash(got) != test.want || (err != nil) != (test.want == "") {
			t.Errorf("%s with %q: got %q, %v, want %q", test.goos, test.env, got, err, test.want)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestKernelOutlivesGoRun(t *testing.T) {
	for folder, wantCopy := range map[string]bool{
		"go/bin":                false,
		"go-builder/뱀 lab's":    false,
		"go-build1234/b001/exe": true,
		"cache/ab/" + strings.Repeat("ab", 32) + "-d": true,
	} {
		root := t.TempDir()
		program, dir := filepath.Join(root, folder, "snakelab"), filepath.Join(root, "spec")
		check(t, os.MkdirAll(filepath.Dir(program), 0o755))
		check(t, os.WriteFile(program, []byte("program"), 0o755))
		copied, err := Install(dir, program)
		check(t, err)
		if copied != wantCopy {
			t.Errorf("%s: copied is %v", folder, copied)
		}
		if wantCopy {
			check(t, os.Remove(program))
		}

		var spec struct{ Argv []string }
		data, err := os.ReadFile(filepath.Join(dir, specFile))
		check(t, err)
		check(t, json.Unmarshal(data, &spec))
		if got, err := os.ReadFile(spec.Argv[0]); string(got) != "program" {
			t.Errorf("%s: the kernelspec starts %s: %v", folder, spec.Argv[0], err)
		}
		check(t, Uninstall(dir))
		if _, err := os.Stat(dir); err == nil {
			t.Errorf("%s: the folder is still there", folder)
		}
	}
}

func TestUninstallKeepsTheUsersFiles(t *testing.T) {
	dir := t.TempDir()
	_, err := Install(dir, "/bin/snakelab")
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dir, "notes.txt"), nil, 0o644))
	check(t, Uninstall(dir))
	if left, _ := os.ReadDir(dir); len(left) != 1 || left[0].Name() != "notes.txt" {
		t.Errorf("left %v", left)
	}
}
