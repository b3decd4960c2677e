#pragma once

#include "support/support.h"

#include <jitlens/model/method_code.h>
#include <jitlens/model/views.h>

#include <QByteArray>

namespace jitlens::test {

inline constexpr std::string_view tillLog = "code/till-jdk17.log.zst";
/// C2's compilation of Till.total in that log.
inline constexpr int tillTotalId = 36;

inline CodePaths tillPaths() {
    return {{samplePath("code/till.jar")}, {samplePath("code/src")}};
}

inline Table codeTable(std::string_view name, const Run& run, int compileId, CodePaths paths = {},
                       std::string methodText = {}) {
    return tableView(name).make(
        run, {.filter = {.methodText = std::move(methodText)}, .compileId = compileId, .codePaths = std::move(paths)});
}

/// Sets an environment variable for as long as it lives.
class ScopedVariable {
public:
    ScopedVariable(const char* name, const std::string& value)
        : m_name(name), m_wasSet(qEnvironmentVariableIsSet(name)), m_before(qgetenv(name)) {
        qputenv(name, QByteArray::fromStdString(value));
    }
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;
    ~ScopedVariable() { m_wasSet ? qputenv(m_name, m_before) : qunsetenv(m_name); }

private:
    const char* m_name;
    bool m_wasSet;
    QByteArray m_before;
};

} // namespace jitlens::test
