package main

import (
	"go/ast"
	"go/parser"
	"go/token"
)

// docs holds a package's comments: under "" its own, and the rest under "Name" or "Type.Member".
type docs map[string]string

func docComments(files []string) (docs, error) {
	d := docs{}
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		d.add("", file.Doc)
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				d.add(receiverPrefix(decl)+decl.Name.Name, decl.Doc)
			case *ast.GenDecl:
				d.addSpecs(decl)
			}
		}
	}
	return d, nil
}

// add records the first of the comments that says anything.
func (d docs) add(key string, comments ...*ast.CommentGroup) {
	for _, c := range comments {
		if text := c.Text(); text != "" {
			d[key] = text
			return
		}
	}
}

func (d docs) addSpecs(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				d.add(name.Name, spec.Doc, spec.Comment, decl.Doc)
			}
		case *ast.TypeSpec:
			d.add(spec.Name.Name, spec.Doc, decl.Doc)
			ast.Inspect(spec.Type, func(n ast.Node) bool {
				field, ok := n.(*ast.Field)
				if ok {
					for _, name := range field.Names {
						d.add(spec.Name.Name+"."+name.Name, field.Doc, field.Comment)
					}
				}
				return !ok
			})
		}
	}
}

func receiverPrefix(decl *ast.FuncDecl) string {
	if decl.Recv == nil {
		return ""
	}
	for n := range ast.Preorder(decl.Recv.List[0].Type) {
		if name, ok := n.(*ast.Ident); ok {
			return name.Name + "."
		}
	}
	return ""
}
