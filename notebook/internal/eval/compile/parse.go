package compile

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// A Cell is the syntax of one cell.
type Cell struct {
	Program bool // it opens with a package clause
	Imports []*ast.ImportSpec
	Decls   []*Decl
	Body    []ast.Stmt

	sources map[*token.File]string // the texts in which those were parsed
}

// Expression returns the statement of a cell that is one expression and no more, or nil.
func (c *Cell) Expression() (stmt *ast.ExprStmt) {
	if len(c.Body) == 1 && len(c.Decls)+len(c.Imports) == 0 && !c.Program {
		stmt, _ = c.Body[0].(*ast.ExprStmt)
	}
	return stmt
}

// A Decl is one function, method or type, or one const or var declaration.
type Decl struct {
	Node   ast.Decl
	Source string // what Cell.parseDecl reads back; empty for variables
	Doc    string
}

// Parse reads code, whose positions will carry the given name.
func Parse(fset *token.FileSet, name, code string) (*Cell, error) {
	src := source{name, strings.TrimPrefix(code, "\uFEFF")}
	c := &Cell{sources: map[*token.File]string{}}
	var statements strings.Builder
	var problems scanner.ErrorList
	for i, p := range split(src.code) {
		var err error
		switch {
		case p.keyword == token.ILLEGAL:
			statements.WriteString(src.cut(p.start, p.end))
		case p.keyword == token.PACKAGE && i == 0:
			c.Program = true
			_, err = parser.ParseFile(fset, "", src.cut(p.start, p.end), 0)
		default:
			err = c.addDecl(fset, src, p)
		}
		problems = appendFirst(problems, err)
	}
	problems = appendFirst(problems, c.addBody(fset, src, statements.String()))
	if len(problems) == 0 {
		return c, nil
	}
	problems.Sort()
	return nil, errorOf(problems)
}

// appendFirst keeps one syntax error of each piece, since the later ones follow from it.
func appendFirst(problems scanner.ErrorList, err error) scanner.ErrorList {
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		list[0].Msg = "syntax error: " + strings.ReplaceAll(list[0].Msg, "'EOF'", "the end of the cell")
		return append(problems, list[0])
	}
	return problems
}

const packageClause = "package main;"

func parse(fset *token.FileSet, text string) (*ast.File, error) {
	return parser.ParseFile(fset, "", packageClause+text, parser.SkipObjectResolution)
}

// parseDecl reads one declaration, such as the Source of an earlier Decl.
func (c *Cell) parseDecl(fset *token.FileSet, source, doc string) (*Decl, error) {
	file, err := parse(fset, source)
	if err != nil {
		return nil, err
	}
	c.sources[fset.File(file.Package)] = packageClause + source
	return &Decl{file.Decls[0], source, doc}, nil
}

func (c *Cell) addDecl(fset *token.FileSet, src source, p piece) error {
	decl, err := c.parseDecl(fset, src.cut(p.start, p.end), src.commentAbove(p.start))
	if err != nil {
		return err
	}
	group, _ := decl.Node.(*ast.GenDecl)
	switch {
	case p.keyword == token.IMPORT:
		for _, spec := range group.Specs {
			c.Imports = append(c.Imports, spec.(*ast.ImportSpec))
		}
	case p.keyword == token.TYPE && group.Lparen.IsValid():
		shift := p.start - int(group.Pos())
		for _, spec := range group.Specs {
			start, end := int(spec.Pos())+shift, int(spec.End())+shift
			one, _ := c.parseDecl(fset, "type"+src.cut(start, end), src.commentAbove(start)) // it parsed in the group
			c.Decls = append(c.Decls, one)
		}
	default:
		c.Decls = append(c.Decls, decl)
	}
	return nil
}

func (c *Cell) addBody(fset *token.FileSet, src source, statements string) error {
	if statements == "" {
		return nil
	}
	end := len(strings.TrimRight(src.code, " \t\r\n"))
	body, err := c.parseDecl(fset, "func _() {"+statements+src.cut(end, end)+"}", "")
	if err != nil {
		return blameInput(err, src, statements)
	}
	c.Body = slices.DeleteFunc(body.Node.(*ast.FuncDecl).Body.List, func(s ast.Stmt) bool {
		_, empty := s.(*ast.EmptyStmt)
		return empty
	})
	c.promoteVariables()
	return nil
}

// blameInput keeps the braces that were put round the statements out of an error.
func blameInput(err error, src source, statements string) error {
	list, _ := errors.AsType[scanner.ErrorList](err)
	words, _ := scan(src.code)
	if i := slices.IndexFunc(words, func(w word) bool { return w.depth < 0 }); i >= 0 {
		before := src.code[:words[i].offset]
		list[0].Pos.Line, list[0].Pos.Column = 1+strings.Count(before, "\n"), len(before)-strings.LastIndexByte(before, '\n')
		list[0].Msg = "unexpected " + words[i].token.String()
	} else if !IsComplete(statements) {
		list[0].Msg = strings.ReplaceAll(list[0].Msg, "found '}'", "found 'EOF'")
	}
	return list
}

// promoteVariables turns the var statements that open the body into package-level declarations,
// which may mention one another in any order. The rest run in the order written, and so does
// "var n = n + 1", whose right side means an earlier cell's n.
func (c *Cell) promoteVariables() {
	for len(c.Body) > 0 {
		stmt, ok := c.Body[0].(*ast.DeclStmt)
		if !ok {
			return
		}
		later, mentioned := definedIn(c.Body[1:]), mentionsOutsideFunctions(stmt)
		for _, name := range definedIn(c.Body[:1]) {
			again := slices.ContainsFunc(later, func(other *ast.Ident) bool { return other.Name == name.Name })
			if !c.Program && (again || mentioned[name.Name] > 1) {
				return
			}
		}
		c.Decls, c.Body = append(c.Decls, &Decl{Node: stmt.Decl}), c.Body[1:]
	}
}

func mentionsOutsideFunctions(node ast.Node) map[string]int {
	count := map[string]int{}
	ast.Inspect(node, func(n ast.Node) bool {
		if name, ok := n.(*ast.Ident); ok {
			count[name.Name]++
		}
		_, literal := n.(*ast.FuncLit)
		return !literal
	})
	return count
}

// definedIn returns the names on the left of each := and in each var of the list itself, blanks aside.
func definedIn(body []ast.Stmt) []*ast.Ident {
	var names []*ast.Ident
	for _, stmt := range body {
		switch stmt := unlabel(stmt).(type) {
		case *ast.DeclStmt:
			names = append(names, specNames(stmt.Decl.(*ast.GenDecl))...)
		case *ast.AssignStmt:
			for _, left := range stmt.Lhs {
				if name, ok := left.(*ast.Ident); ok && stmt.Tok == token.DEFINE && name.Name != "_" {
					names = append(names, name)
				}
			}
		}
	}
	return names
}

// unlabel returns the statement behind any labels.
func unlabel(stmt ast.Stmt) ast.Stmt {
	if labelled, ok := stmt.(*ast.LabeledStmt); ok {
		return unlabel(labelled.Stmt)
	}
	return stmt
}

func specNames(decl *ast.GenDecl) []*ast.Ident {
	var names []*ast.Ident
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			names = append(names, spec.Names...)
		case *ast.TypeSpec:
			names = append(names, spec.Name)
		}
	}
	return slices.DeleteFunc(names, func(name *ast.Ident) bool { return name.Name == "_" })
}

// Idents returns the identifiers that d declares and that later code can refer to.
func (d *Decl) Idents() []*ast.Ident {
	fn, ok := d.Node.(*ast.FuncDecl)
	switch {
	case !ok:
		return specNames(d.Node.(*ast.GenDecl))
	case fn.Name.Name == "_" || fn.Name.Name == "init" && fn.Recv == nil:
		return nil
	}
	return []*ast.Ident{fn.Name}
}

// Name returns the name under which one of d's identifiers is known: "Type.Method" for a method.
func (d *Decl) Name(ident *ast.Ident) string {
	if receiver := d.Receiver(); receiver != nil {
		return receiver.Name + "." + ident.Name
	}
	return ident.Name
}

// Receiver returns the name of the type that d is a method of, or nil.
func (d *Decl) Receiver() *ast.Ident {
	if fn, ok := d.Node.(*ast.FuncDecl); ok && fn.Recv.NumFields() > 0 {
		return firstIdent(fn.Recv.List[0].Type)
	}
	return nil
}

func firstIdent(e ast.Expr) *ast.Ident {
	for n := range ast.Preorder(e) {
		if ident, ok := n.(*ast.Ident); ok {
			return ident
		}
	}
	return nil
}

// names returns the set of names and methods that the cell's declarations declare.
func (c *Cell) names() map[string]bool {
	names := map[string]bool{}
	for _, decl := range c.Decls {
		for _, ident := range decl.Idents() {
			names[decl.Name(ident)] = true
		}
	}
	return names
}
