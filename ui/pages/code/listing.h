#pragma once

#include <jitlens/model/chart.h>
#include <jitlens/model/method_code.h>

#include <QString>

namespace jitlens {

enum class Token : std::uint8_t { Comment, Text, Keyword, Number, Name, Link };

struct TokenSpan {
    int start = 0;
    int length = 0;
    Token token = Token::Comment;
};

struct ListingRow {
    enum class Kind : std::uint8_t {
        Code,
        Context, ///< source around the method
        Note,
        Heading,
        Comment,
    };

    Kind kind = Kind::Code;
    QString gutter;
    QString text;
    std::vector<TokenSpan> spans;
    int indent = 0;               ///< of a note or comment, in characters
    std::optional<Colour> colour; ///< a note's own, or the most telling of those on a line of code
    QString toolTip;
    std::vector<CodePosition> positions;
    int weight = 0;   ///< among the rows of one bytecode, the first of the heaviest is scrolled to
    CallSiteId inner; ///< where stepping in leads
    int jumpRow = -1;
};

/// What one pane shows: source, bytecode or machine code. It is made on a worker.
struct Listing {
    QString title;
    std::vector<ListingRow> rows;
    int firstRow = 0; ///< at the top while nothing is selected
    QString caveat;   ///< with no rows, why there are none
};

Listing sourceListing(const MethodCode& code, CallSiteId frame);
Listing bytecodeListing(const MethodCode& code, CallSiteId frame);
Listing machineListing(const Run& run, CompilationId compilation, const MachineCode& code);

} // namespace jitlens
