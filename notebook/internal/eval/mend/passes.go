package mend

// passes run in this order over each function. A pass may write any Go that a
// later pass mends, and none that an earlier one does.
var passes = []func(*unit){
	refuseIntrospection,

	// Fewer ways to say the same thing.
	foldConstants,
	claimPanics,
	separateLabels,
	splitDeclarations,
	instantiateGenerics,
	spellEmbeddedFields,

	// Control flow.
	hoistInits,
	lowerSelects,
	lowerChannels,
	lowerTypeSwitches,
	lowerSwitches,
	lowerRanges,
	lowerLoops,

	// Functions and assignments.
	evaluateDeferredOperands,
	bindMethodValues,
	spreadArguments,
	localizeResults,
	runDeferredCalls,
	forwardToLatest,
	spreadReturns,
	lowerRangeFuncs,
	callBeforeReading,
	splitAssignments,

	// Interfaces, methods and the library.
	adaptLibraryCalls,
	packVariadics,
	keyLiterals,
	compareInterfaces,
	convertExplicitly,
	lowerAssertions,
	lowerMethodCalls,
	supplyBuiltins,

	// Shapes that yaegi compiles wrongly.
	fillEmptyLoops,
	checkShifts,
	derefArrays,
	wrapFunctionValues,
	separateLoopClosures,
	encloseLiterals,
	parenthesizeCalls,
	padLeftOperands,
	typeConstants,
	nameUniquely,
}
