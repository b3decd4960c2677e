#pragma once

#include <jitlens/model/query.h>

// Where rows lead, and how those places read.
namespace jitlens {

/// The same place on the code tab.
Place inCode(Place place);
Place placeOf(const Run& run, const Annotation& annotation);

/// The JVM's number for a compilation; none for no compilation.
inline MaybeInt compileIdOf(const Run& run, CompilationId compilation) {
    return compilation ? run.compilations[compilation].compileId : MaybeInt();
}

/// "HashMap.put @ 12"; a call that the log does not place says so.
std::string siteName(const Run& run, MethodId method, MaybeInt bci);

/// A class without its package.
std::string briefClassName(const Run& run, StringId name);

} // namespace jitlens
