#include "listing.h"

#include "highlighting.h"

#include <jitlens/model/output.h>
#include <jitlens/ui/widgets.h>

#include <QRegularExpression>

namespace jitlens {
namespace {

using Kind = ListingRow::Kind;

constexpr qsizetype longestShownLine = 1000;
constexpr qsizetype mnemonicColumns = 7;

QString shownText(std::string_view text) {
    return toQt(printable(toQt(text).left(longestShownLine).replace('\t', "    ").toStdString()));
}

Colour colourOfNote(NoteKind kind) {
    switch (kind) {
    case NoteKind::FiredTrap: return {Colour::Role::Bad};
    case NoteKind::Refused: return Colour::of(Verdict::Refused);
    case NoteKind::Virtual: return Colour::of(Verdict::Virtual);
    case NoteKind::Postponed: return Colour::of(Verdict::Postponed);
    case NoteKind::Inlined: return Colour::of(Verdict::Inlined);
    case NoteKind::Intrinsic: return Colour::of(Verdict::Intrinsic);
    case NoteKind::Eliminated: return {Colour::Role::Good};
    case NoteKind::HotThrow: return {Colour::Role::Warning};
    case NoteKind::Receivers:
    case NoteKind::Branch:
    case NoteKind::PlantedTrap: break;
    }
    return {Colour::Role::Muted};
}

/// Adds the notes below the last row, and marks that row's margin.
void addNoteRows(std::vector<ListingRow>& rows, std::span<const CodeNote> notes, CallSiteId frame, int indent) {
    if (notes.empty()) {
        return;
    }
    static const QRegularExpression classAddress("/0x[0-9a-f]+");
    const std::size_t owner = rows.size() - 1;
    rows[owner].colour = colourOfNote(std::ranges::min(notes, {}, &CodeNote::kind).kind);
    for (const CodeNote& note : notes) {
        ListingRow row{.kind = Kind::Note,
                       .text = shownText(note.text).remove(classAddress),
                       .indent = indent,
                       .colour = colourOfNote(note.kind),
                       .toolTip = toQt(note.help.empty() ? note.text : note.text + "\n\n" + note.help),
                       .positions = {{frame, note.bci}},
                       .weight = 1,
                       .inner = note.inner};
        if (note.inner) {
            static const QRegularExpression callee(R"((?:^inlined| in) ([^:]+))");
            const QRegularExpressionMatch match = callee.match(row.text);
            row.spans.push_back(
                {static_cast<int>(match.capturedStart(1)), static_cast<int>(match.capturedLength(1)), Token::Link});
            rows[owner].inner = rows[owner].inner ? rows[owner].inner : note.inner;
        }
        rows.push_back(std::move(row));
    }
}

/// Beside the source, "branch taken" would read as "the condition held", so the jump is named: "ifge taken".
void addSourceNotes(std::vector<CodeNote>& notes, const Bytecode& bytecode) {
    for (CodeNote note : bytecode.notes) {
        if (note.kind == NoteKind::Branch && !bytecode.instruction.empty()) {
            note.text.replace(0, note.text.find(' '), bytecode.instruction.substr(0, bytecode.instruction.find(' ')));
        }
        notes.push_back(std::move(note));
    }
}

/// Colours the rows of code, and makes the last word of each jump a link.
void highlightRows(std::vector<ListingRow>& rows, Language language) {
    const auto isCode = [](const ListingRow& row) { return row.kind == Kind::Code || row.kind == Kind::Context; };
    QStringList lines;
    for (const ListingRow& row : rows) {
        lines << (isCode(row) ? row.text : QString());
    }
    std::vector<std::vector<TokenSpan>> spans = highlight(lines, language);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        ListingRow& row = rows[index];
        if (isCode(row)) {
            row.spans = std::move(spans[index]);
        }
        if (row.jumpRow >= 0) {
            const auto start = static_cast<int>(row.text.lastIndexOf(' ') + 1);
            row.spans.push_back({start, static_cast<int>(row.text.size()) - start, Token::Link});
        }
    }
}

/// "invokevirtual Integer.intValue()" from "invokevirtual java/lang/Integer.intValue:()I".
QString shortInstruction(const Bytecode& bytecode) {
    if (bytecode.instruction.empty()) {
        if (!bytecode.bci) {
            return "(not placed by the log)";
        }
        return *bytecode.bci < 0 ? "(method entry)" : "(a call that was inlined)";
    }
    QString text = shownText(bytecode.instruction);
    if (!text.startsWith("ldc") && !text.contains("switch ")) {
        static const QRegularExpression noise(R"((?:[\w$]+/)+|#\d+:|:[^:]*$|")");
        text.remove(noise);
    }
    return text;
}

QString labelOf(const Instruction& instruction) {
    return QString("L%1").arg(instruction.label);
}

/// With the operands in a column, and a label in place of the address that it jumps to.
QString machineText(const Instruction& instruction, const MachineCode& code) {
    QString text = shownText(instruction.text);
    if (const qsizetype gap = text.indexOf(' '); gap > 0 && gap < mnemonicColumns) {
        text.insert(gap, QString(mnemonicColumns - gap, ' '));
    }
    if (instruction.target) {
        const Instruction& target = code.instructions[*instruction.target];
        const QRegularExpression address(QString("#?0x0*%1\\b.*").arg(target.address, 0, 16));
        text = text.contains(address) ? text.replace(address, labelOf(target)) : text + "  # fault: " + labelOf(target);
    }
    return text;
}

QString machineToolTip(const Instruction& instruction) {
    QStringList lines{QString("0x%1: %2").arg(instruction.address, 16, 16, QChar('0')).arg(toQt(instruction.text))};
    lines << QByteArray::fromStdString(instruction.bytes).toHex(' ');
    for (const std::string& comment : instruction.comments) {
        lines << "; " + toQt(comment);
    }
    if (instruction.position && instruction.origins.empty()) {
        lines << "Its bytecode is inferred from the JVM's next comment.";
    }
    lines.removeAll("");
    return lines.join('\n');
}

/// The decisions that a call instruction stands for: the traps that fired at its bytecode, or why it is still a call.
class CallNotes {
public:
    CallNotes(const Run& run, CompilationId compilation)
        : m_run(run), m_compilation(compilation), m_frames(run, compilation) {}

    std::vector<CodeNote> of(const Instruction& instruction) {
        const bool callsJava = instruction.callsJava();
        std::vector<CodeNote> notes;
        if (instruction.origins.empty() || !(callsJava || instruction.mayBeTrap())) {
            return notes;
        }
        const CodePosition& position = instruction.origins.front().position;
        const auto [known, isNew] = m_notes.try_emplace(position.frame);
        if (isNew) {
            known->second = notesOn(m_run, m_compilation, m_frames, position.frame);
        }
        std::ranges::copy_if(known->second, std::back_inserter(notes), [&](const CodeNote& note) {
            const bool keptCall = note.kind == NoteKind::Refused || note.kind == NoteKind::Virtual;
            return note.bci == position.bci && !note.inner && (callsJava ? keptCall : note.kind == NoteKind::FiredTrap);
        });
        return notes;
    }

private:
    const Run& m_run;
    CompilationId m_compilation;
    InlinedFrames m_frames;
    std::map<CallSiteId, std::vector<CodeNote>> m_notes;
};

} // namespace

Listing sourceListing(const MethodCode& code, CallSiteId frame) {
    if (!code.source) {
        return {.title = "Source", .caveat = toQt(code.sourceProblem)};
    }
    const auto lineCount = static_cast<int>(code.source->lines.size());
    std::map<int, std::vector<const Bytecode*>> byLine;
    for (const Bytecode& bytecode : code.bytecodes) {
        if (const int line = bytecode.line.valueOr(0); line > 0 && line <= lineCount) {
            byLine[line].push_back(&bytecode);
        }
    }
    const int first = byLine.empty() ? 0 : byLine.begin()->first;
    const int last = byLine.empty() ? 0 : byLine.rbegin()->first;
    Listing listing{.title = shownText(code.source->name), .firstRow = std::max(first - 4, 0)};
    for (int line = 1; line <= lineCount; ++line) {
        ListingRow row{.kind = line >= first && line <= last ? Kind::Code : Kind::Context,
                       .gutter = QString::number(line),
                       .text = shownText(code.source->lines[line - 1])};
        std::vector<CodeNote> notes;
        if (const auto found = byLine.find(line); found != byLine.end()) {
            for (const Bytecode* bytecode : found->second) {
                row.positions.push_back({frame, bytecode->bci});
                addSourceNotes(notes, *bytecode);
            }
        }
        // Nearly every line has a planted trap, so those only mark the margin and fill the tooltip.
        for (const CodeNote& note : notes) {
            row.colour = colourOfNote(NoteKind::PlantedTrap);
            row.toolTip += (row.toolTip.isEmpty() ? "" : "\n") + toQt(note.text);
        }
        std::erase_if(notes, [](const CodeNote& note) { return note.kind == NoteKind::PlantedTrap; });
        const auto indent = static_cast<int>(row.text.indexOf(row.text.trimmed()));
        listing.rows.push_back(std::move(row));
        addNoteRows(listing.rows, notes, frame, std::min(indent, 12) + 1);
    }
    highlightRows(listing.rows, languageOfFile(code.source->name));
    return listing;
}

Listing bytecodeListing(const MethodCode& code, CallSiteId frame) {
    Listing listing{.title = "Bytecode", .caveat = toQt(code.bytecodeProblem + " " + code.notesProblem).trimmed()};
    std::map<MaybeInt, int> rowOfBci;
    for (const Bytecode& bytecode : code.bytecodes) {
        rowOfBci[bytecode.bci] = static_cast<int>(listing.rows.size());
        const QString line = bytecode.line ? QString("\nline %1").arg(*bytecode.line) : QString();
        listing.rows.push_back({.gutter = bytecode.bci ? QString::number(*bytecode.bci) : QString(),
                                .text = shortInstruction(bytecode),
                                .toolTip = (toQt(bytecode.instruction) + line).trimmed(),
                                .positions = {{frame, bytecode.bci}}});
        const bool onlyNotes = bytecode.instruction.empty() && bytecode.bci >= MaybeInt(0) && !bytecode.notes.empty();
        addNoteRows(listing.rows, bytecode.notes, frame, onlyNotes ? 1 : 2);
        if (onlyNotes) {
            const auto blank = listing.rows.begin() + rowOfBci[bytecode.bci];
            std::next(blank)->gutter = blank->gutter;
            listing.rows.erase(blank);
        }
    }
    for (const Bytecode& bytecode : code.bytecodes) {
        if (bytecode.target && rowOfBci.contains(bytecode.target)) {
            listing.rows[rowOfBci[bytecode.bci]].jumpRow = rowOfBci[bytecode.target];
        }
    }
    highlightRows(listing.rows, Language::Bytecode);
    return listing;
}

Listing machineListing(const Run& run, CompilationId compilation, const MachineCode& code) {
    Listing listing{.title = "Machine code", .caveat = toQt(code.missing ? code.missing->sentence : code.caveat)};
    std::vector<ListingRow>& rows = listing.rows;
    CallNotes callNotes(run, compilation);
    std::vector<int> rowOfInstruction;
    for (const Instruction& instruction : code.instructions) {
        if (!instruction.section.empty()) {
            rows.push_back({.kind = Kind::Heading, .text = shownText(instruction.section)});
        }
        for (const std::string& remark : instruction.remarks) {
            rows.push_back({.kind = Kind::Comment, .text = shownText(remark), .toolTip = toQt(remark)});
        }
        if (instruction.label != 0) {
            rows.push_back({.kind = Kind::Heading, .text = labelOf(instruction) + ":"});
        }
        rowOfInstruction.push_back(static_cast<int>(rows.size()));
        ListingRow row{.gutter = QString("%1").arg(instruction.address & 0xffffU, 4, 16, QChar('0')),
                       .text = machineText(instruction, code),
                       .toolTip = machineToolTip(instruction)};
        const std::vector<CodeNote> notes = callNotes.of(instruction);
        if (instruction.position) {
            row.positions = {*instruction.position};
            row.weight = instruction.origins.empty() ? -1 : 0;
        }
        rows.push_back(row);
        addNoteRows(rows, notes, instruction.position.value_or(CodePosition()).frame, 2);
        for (const std::string& comment : instruction.briefComments()) {
            rows.push_back({.kind = Kind::Comment,
                            .text = "; " + shownText(comment),
                            .indent = 2,
                            .toolTip = row.toolTip,
                            .positions = row.positions,
                            .weight = -1});
        }
    }
    for (std::size_t index = 0; index < code.instructions.size(); ++index) {
        if (const std::optional<std::size_t> target = code.instructions[index].target) {
            rows[rowOfInstruction[index]].jumpRow = rowOfInstruction[*target];
        }
    }
    highlightRows(rows, Language::Machine);
    return listing;
}

} // namespace jitlens
