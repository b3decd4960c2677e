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
    IdRange<PrintedCall> known(std::string_view text);
    /// Empty if the text is no call.
    IdRange<PrintedCall> parse(std::string_view text, PrintedMethods& methods, RunBuilder& builder);
    const Rows<PrintedCall>& all() const { return m_calls; }

private:
    struct KnownText {
        std::string_view text;
        IdRange<PrintedCall> calls;
        Id<KnownText> follower; ///< what came after it last time. A callee's calls repeat, so it is tried first
    };

    void noteSeen(Id<KnownText> text);

    StringPool m_texts;
    Rows<KnownText> m_known;
    absl::flat_hash_map<std::string_view, Id<KnownText>, TextHash> m_knownByText;
    Id<KnownText> m_lastSeen;
    Rows<PrintedCall> m_calls;
};

/// Adds "\-> TypeProfile (43/321028 counts) = Tour$Circle" to a profile, which is made if it is none.
/// False if the text is no such thing.
bool addReceiver(std::string_view text, ProfileId& profile, RunBuilder& builder);

} // namespace jitlens
