package library

import (
	"go/ast"
	"go/types"
)

var packageDocs = map[*types.Package]string{}

// Doc returns the doc comment of an object of one of our packages, or "".
func Doc(obj types.Object) string {
	mu.Lock()
	defer mu.Unlock()
	if !IsOurs(obj.Pkg()) {
		return ""
	}
	return docs[obj.Pos()]
}

// PackageDoc returns the doc comment of one of our packages, or "".
func PackageDoc(pkg *types.Package) string {
	mu.Lock()
	defer mu.Unlock()
	return packageDocs[pkg]
}

// recordDocs relies on the form of stubs: each declaration and each field has one name.
func recordDocs(pkg *types.Package, file *ast.File) {
	if !IsOurs(pkg) {
		return
	}
	packageDocs[pkg] = file.Doc.Text()
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.FuncDecl:
			docs[n.Name.Pos()] = n.Doc.Text()
		case *ast.GenDecl:
			docs[n.Specs[0].Pos()] = n.Doc.Text()
		case *ast.Field:
			docs[n.Pos()] = n.Doc.Text()
		}
	}
}
