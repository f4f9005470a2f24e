package mend

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"snakelab/notebook/internal/eval/native"
)

// Each node made here has its type recorded in Info, so the rewritten code needs no second type check.

var (
	anyType  = types.NewInterfaceType(nil, nil).Complete()
	boolType = types.Typ[types.Bool]
	intType  = types.Typ[types.Int]
	thunk    = funcType(nil)
)

func tuple(list []types.Type) *types.Tuple {
	vars := make([]*types.Var, len(list))
	for i, t := range list {
		vars[i] = variable(t)
	}
	return types.NewTuple(vars...)
}

func funcType(params []types.Type, results ...types.Type) *types.Signature {
	return types.NewSignatureType(nil, nil, nil, tuple(params), tuple(results), false)
}

// freshSignature copies sig with new variables, and puts the given parameters in front.
func freshSignature(sig *types.Signature, first ...types.Type) *types.Signature {
	params := tuple(append(first, native.Parts(sig.Params())...))
	return types.NewSignatureType(nil, nil, nil, params, tuple(native.Parts(sig.Results())), sig.Variadic())
}

func variable(t types.Type) *types.Var { return types.NewVar(token.NoPos, nil, "", t) }

func block(list ...ast.Stmt) *ast.BlockStmt { return &ast.BlockStmt{List: list} }

func prepend(body *ast.BlockStmt, list ...ast.Stmt) { body.List = slices.Concat(list, body.List) }

func do(e ast.Expr) ast.Stmt { return &ast.ExprStmt{X: e} }

func assign(to, from ast.Expr) ast.Stmt {
	return &ast.AssignStmt{Lhs: []ast.Expr{to}, Tok: token.ASSIGN, Rhs: []ast.Expr{from}}
}

// with records the type of a new expression.
func (u *unit) with(t types.Type, e ast.Expr) ast.Expr {
	u.Info.Types[e] = types.TypeAndValue{Type: t}
	return e
}

func (u *unit) ident(name string) *ast.Ident { return &ast.Ident{NamePos: u.pos, Name: name} }

func (u *unit) use(obj types.Object) *ast.Ident {
	id := u.ident(obj.Name())
	if id.Name == "_" {
		id.Name = "" // a blank result is a variable like any other
	}
	u.Info.Uses[id] = obj
	return id
}

func (u *unit) uses(vars []*types.Var) []ast.Expr {
	var list []ast.Expr
	for _, v := range vars {
		list = append(list, u.use(v))
	}
	return list
}

func (u *unit) def(obj types.Object) *ast.Ident {
	id := u.ident("")
	u.Info.Defs[id] = obj
	return id
}

// define returns v := value.
func (u *unit) define(v types.Object, value ast.Expr) ast.Stmt {
	return &ast.AssignStmt{Lhs: []ast.Expr{u.def(v)}, Tok: token.DEFINE, Rhs: []ast.Expr{value}}
}

// declare returns var v T.
func (u *unit) declare(v types.Object) ast.Stmt {
	return &ast.DeclStmt{Decl: u.varDecl(u.def(v), v.Type())}
}

func (u *unit) varDecl(name *ast.Ident, t types.Type) *ast.GenDecl {
	spec := &ast.ValueSpec{Names: []*ast.Ident{name}, Type: u.typeExpr(t)}
	return &ast.GenDecl{TokPos: u.pos, Tok: token.VAR, Specs: []ast.Spec{spec}}
}

// temporary adds to list a new variable with the value of e.
func (u *unit) temporary(list *[]ast.Stmt, e ast.Expr) *types.Var {
	v := variable(u.typeOf(e))
	*list = append(*list, u.define(v, e))
	return v
}

// evaluate adds to list the evaluation of e, and returns an expression for that value.
func (u *unit) evaluate(list *[]ast.Stmt, e ast.Expr) ast.Expr {
	if u.isConstant(e) || u.isNil(e) {
		return e
	}
	return u.use(u.temporary(list, e))
}

// zeroed adds to list a new variable of type t.
func (u *unit) zeroed(list *[]ast.Stmt, t types.Type) *types.Var {
	v := variable(t)
	*list = append(*list, u.declare(v))
	return v
}

// noOp is a statement that does nothing.
func (u *unit) noOp() ast.Stmt { return u.define(variable(intType), u.integer(0)) }

// constant returns a constant, which typeConstants will write out.
func (u *unit) constant(t types.Type, value constant.Value) ast.Expr {
	lit := &ast.BasicLit{ValuePos: u.pos}
	u.Info.Types[lit] = types.TypeAndValue{Type: t, Value: value}
	return lit
}

func (u *unit) integer(n int) ast.Expr  { return u.constant(intType, constant.MakeInt64(int64(n))) }
func (u *unit) boolean(b bool) ast.Expr { return u.constant(boolType, constant.MakeBool(b)) }

// test returns a comparison or a logical operation.
func (u *unit) test(x ast.Expr, op token.Token, y ast.Expr) ast.Expr {
	return u.with(boolType, &ast.BinaryExpr{X: x, Op: op, Y: y})
}

func (u *unit) not(e ast.Expr) ast.Expr {
	return u.with(boolType, &ast.UnaryExpr{OpPos: u.pos, Op: token.NOT, X: e})
}

func (u *unit) address(e ast.Expr) ast.Expr {
	return u.with(types.NewPointer(u.typeOf(e)), &ast.UnaryExpr{OpPos: u.pos, Op: token.AND, X: e})
}

func (u *unit) deref(e ast.Expr) ast.Expr {
	return u.with(elem(u.typeOf(e)), &ast.StarExpr{Star: u.pos, X: e})
}

func (u *unit) paren(e ast.Expr) ast.Expr {
	return u.with(u.typeOf(e), &ast.ParenExpr{Lparen: e.Pos(), X: e})
}

func (u *unit) selector(x ast.Expr, member types.Object) ast.Expr {
	return u.with(member.Type(), &ast.SelectorExpr{X: x, Sel: u.ident(member.Name())})
}

// call calls fun. If that is variadic, the last argument is a slice.
func (u *unit) call(fun ast.Expr, args ...ast.Expr) *ast.CallExpr {
	call, sig := &ast.CallExpr{Fun: fun, Args: args}, u.signature(fun)
	if sig.Variadic() {
		call.Ellipsis = max(u.pos, 1)
	}
	if sig.Results().Len() == 1 {
		u.with(sig.Results().At(0).Type(), call)
	} else {
		u.with(sig.Results(), call)
	}
	return call
}

func (u *unit) length(e ast.Expr) ast.Expr {
	return u.with(intType, &ast.CallExpr{Fun: u.use(types.Universe.Lookup("len")), Args: []ast.Expr{e}})
}

func (u *unit) conversion(t types.Type, e ast.Expr) ast.Expr {
	to := u.typeExpr(t)
	if is[*types.Pointer](t) || is[*types.Signature](t) || is[*types.Chan](t) {
		to = &ast.ParenExpr{Lparen: u.pos, X: to}
		u.typed[to] = true
	}
	return u.with(t, &ast.CallExpr{Fun: to, Args: []ast.Expr{e}})
}

// literal returns a function literal, whose parameters are the variables of sig.
func (u *unit) literal(sig *types.Signature, body ...ast.Stmt) *ast.FuncLit {
	return u.with(sig, &ast.FuncLit{Type: &ast.FuncType{Func: u.pos}, Body: block(body...)}).(*ast.FuncLit)
}

func (u *unit) returns(results ...ast.Expr) ast.Stmt {
	return &ast.ReturnStmt{Return: u.pos, Results: results}
}

// tailCall returns the statement that makes the call and passes on its results.
func (u *unit) tailCall(call *ast.CallExpr) ast.Stmt {
	if u.resultsOf(call) == nil {
		return do(call)
	}
	return u.returns(call)
}

func (u *unit) when(cond ast.Expr, body ...ast.Stmt) *ast.IfStmt {
	return &ast.IfStmt{If: u.pos, Cond: cond, Body: block(body...)}
}

func (u *unit) breaks() ast.Stmt { return &ast.BranchStmt{TokPos: u.pos, Tok: token.BREAK} }

func (u *unit) breakUnless(cond ast.Expr) ast.Stmt { return u.when(u.not(cond), u.breaks()) }
