#include "highlighting.h"

#include <QRegularExpression>

namespace jitlens {
namespace {

constexpr const char* sharedKeywords = "abstract break catch class continue do else enum false final finally for if "
                                       "import interface null package private protected public return sealed super "
                                       "this throw true try var while ";
constexpr const char* javaKeywords = "assert boolean byte case char default double extends float implements instanceof "
                                     "int long native new permits record short static switch synchronized throws "
                                     "transient void volatile yield";
constexpr const char* kotlinKeywords = "as case companion const data def extends fun in inline internal is lateinit "
                                       "match new object open operator override suspend trait val when with";

/// One group for each Token, in its order.
QRegularExpression tokenPattern(const QString& comment, const QString& text, const QString& keyword,
                                const QString& name) {
    const QString number = R"(\b(?:0[xX][\da-fA-F_]+|\d[\d_]*(?:\.\d+)?(?:[eE][-+]?\d+)?)[lLfFdD]?\b)";
    return QRegularExpression("(" + QStringList{comment, text, keyword, number, name}.join(")|(") + ")",
                              QRegularExpression::MultilineOption);
}

QRegularExpression sourcePattern(const char* ownKeywords) {
    return tokenPattern(R"(//.*|/\*[\s\S]*?(?:\*/|\z))",
                        R"re("""[\s\S]*?(?:"""|\z)|"(?:\\.|[^"\\\n])*+"|'(?:\\.\w*|[^'\\\n])')re",
                        R"(\b(?:)" + QString(sharedKeywords).append(ownKeywords).replace(' ', '|') + R"()\b)",
                        R"(@\w+|\b[A-Z]\w*[a-z]\w*)");
}

const QRegularExpression& patternOf(Language language) {
    static const std::array patterns = {
        sourcePattern(javaKeywords),
        sourcePattern(kotlinKeywords),
        tokenPattern(R"(^\(.*)", "\".*", R"(^\w+)", R"(\b[A-Z][\w$]*(?=\.|$))"),
        tokenPattern(
            R"(//.*|# .*)", "(?!)", R"(^(?:lock |rep\w* )?[\w.]+)",
            R"(%\w+|\b(?:[xyz]mm\d+|[rkxwvqdsb]\d+[dwb]?|[re]?(?:[abcd]x|[sd]il?|[sbi]pl?)|[abcd]l|[xw]zr)\b)"),
    };
    return patterns[static_cast<std::size_t>(language)];
}

} // namespace

Language languageOfFile(std::string_view name) {
    return name.ends_with(".java") ? Language::Java : Language::Kotlin;
}

std::vector<std::vector<TokenSpan>> highlight(const QStringList& lines, Language language) {
    std::vector<std::vector<TokenSpan>> spans(lines.size());
    const QString text = lines.join('\n');
    qsizetype line = 0;
    qsizetype lineStart = 0;
    for (const QRegularExpressionMatch& match : patternOf(language).globalMatch(text)) {
        const auto token = static_cast<Token>(match.lastCapturedIndex() - 1);
        for (qsizetype start = match.capturedStart(); start < match.capturedEnd();) {
            while (start > lineStart + lines[line].size()) {
                lineStart += lines[line++].size() + 1;
            }
            const qsizetype end = std::min(match.capturedEnd(), lineStart + lines[line].size());
            spans[line].push_back({static_cast<int>(start - lineStart), static_cast<int>(end - start), token});
            start = end + 1;
        }
    }
    return spans;
}

} // namespace jitlens
