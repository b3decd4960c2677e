#pragma once

#include "readers/hotspot_text/printed_methods.h"

namespace jitlens {

/// One target of a call in a printed inlining tree.
struct PrintedCall {
    MethodId callee;
    MethodId declared;
    StringId reason;
    MaybeInt bytes;
    ProfileId profile;
    Verdict verdict = Verdict::Refused;
    Compiler compiler = Compiler::Unknown; ///< known if only one compiler uses these words
    bool late = false;
};

/// Reads what follows the bci in a line of an inlining tree. The same few texts come again and again, so it keeps them.
class PrintedCalls {
public:
    /// Null if the text is new.
    const IdRange<PrintedCall>* known(Fingerprint text) const {
        const auto found = m_known.find(text);
        return found == m_known.end() ? nullptr : &found->second;
    }
    /// None if the text is no call, or holds a piece of another line. Empty if it decides nothing.
    std::optional<IdRange<PrintedCall>> parse(std::string_view text, Fingerprint fingerprint, PrintedMethods& methods,
                                              RunBuilder& builder);
    const Rows<PrintedCall>& all() const { return m_calls; }

private:
    ByFingerprint<IdRange<PrintedCall>> m_known;
    Rows<PrintedCall> m_calls;
};

/// The start of a call's message that is the JVM's. It writes the message and the line's end apart, so the program's
/// own output may follow or stand in its place, and that must not enter a run.
std::string_view jvmWordsAt(std::string_view message);

/// Adds "\-> TypeProfile (43/321028 counts) = Tour$Circle" to a profile, which is made if it is none.
/// False if the text is no such thing.
bool addReceiver(std::string_view text, ProfileId& profile, RunBuilder& builder);

} // namespace jitlens
