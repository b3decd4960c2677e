#pragma once

#include <jitlens/model/error.h>

#include <capstone.h>

#include <QLibrary>

namespace jitlens {

/// Capstone's functions, loaded on first use: its tables would cost every command 1 ms and 3 MB to relocate.
class CapstoneLibrary {
    QLibrary m_library{"capstone", CS_API_MAJOR};

    template <class Function>
    Function* find(const char* name) {
        if (const QFunctionPointer found = m_library.resolve(name)) {
            return reinterpret_cast<Function*>(found);
        }
        throw Error("Capstone is needed to show machine code: " + m_library.errorString().toStdString());
    }

public:
    decltype(cs_open)* open = find<decltype(cs_open)>("cs_open");
    decltype(cs_close)* close = find<decltype(cs_close)>("cs_close");
    decltype(cs_strerror)* errorText = find<decltype(cs_strerror)>("cs_strerror");
    decltype(cs_option)* setOption = find<decltype(cs_option)>("cs_option");
    decltype(cs_malloc)* allocate = find<decltype(cs_malloc)>("cs_malloc");
    decltype(cs_free)* release = find<decltype(cs_free)>("cs_free");
    decltype(cs_disasm_iter)* decodeNext = find<decltype(cs_disasm_iter)>("cs_disasm_iter");
};

/// Throws Error if the library is missing.
inline const CapstoneLibrary& capstone() {
    static const CapstoneLibrary library;
    return library;
}

} // namespace jitlens
