#pragma once

#include "readers/hotspot_text/printed_lines.h"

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
    /// Empty if the text is new.
    IdRange<PrintedCall> known(const CallLine& line) const;
    /// Empty if the text is no call.
    IdRange<PrintedCall> parse(const CallLine& line, PrintedMethods& methods, RunBuilder& builder);
    const Rows<PrintedCall>& all() const { return m_calls; }

private:
    absl::flat_hash_map<Id<CallText>, IdRange<PrintedCall>> m_knownById;
    StringPool m_texts;
    absl::flat_hash_map<std::string_view, IdRange<PrintedCall>, TextHash> m_knownByText; ///< of lines with no id
    Rows<PrintedCall> m_calls;
};

/// Adds "\-> TypeProfile (43/321028 counts) = Tour$Circle" to a profile, which is made if it is none.
/// False if the text is no such thing.
bool addReceiver(std::string_view text, ProfileId& profile, RunBuilder& builder);

} // namespace jitlens
