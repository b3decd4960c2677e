#pragma once

#include <jitlens/model/run.h>

#include <vector>

namespace jitlens {

/// "Global.Compiling.FrontEnd"; empty for no scope.
inline std::string scopePath(const Run& run, ScopeId scope) {
    std::vector<ScopeId> chain;
    for (; scope; scope = run.scopes[scope].parent) {
        chain.push_back(scope);
    }
    std::string path;
    for (auto each = chain.rbegin(); each != chain.rend(); ++each) {
        path.append(each == chain.rbegin() ? "" : ".").append(run.strings[run.scopes[*each].name]);
    }
    return path;
}

} // namespace jitlens
