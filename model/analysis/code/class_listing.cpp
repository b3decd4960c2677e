#include "class_listing.h"

#include "readers/input/text.h"

#include <jitlens/model/method_names.h>

#include <absl/strings/str_format.h>

#include <algorithm>

namespace jitlens {
namespace {

/// Replaces a constant pool index with what it stands for, which javap gives in a comment: "#65 // Method Foo.bar:()I".
std::string instructionText(std::string_view opcode, std::string_view operands) {
    if (const std::size_t comment = operands.find("// ");
        operands.starts_with('#') && comment != std::string_view::npos) {
        operands.remove_prefix(comment + 3);
        if (takePrefix(operands, "String")) {
            takePrefix(operands, " ");
            return absl::StrFormat("%s \"%s\"", opcode, operands);
        }
        for (const char* kind : {"Method ", "InterfaceMethod ", "Field ", "InvokeDynamic ", "class "}) {
            if (takePrefix(operands, kind)) {
                break;
            }
        }
    }
    return absl::StrFormat("%s%s%s", opcode, operands.empty() ? "" : " ", operands);
}

/// The length of an instruction that can end a method. A switch's follows from its cases.
std::int64_t lastInstructionLength(std::string_view opcode, std::int64_t bci, std::int64_t cases) {
    const std::int64_t padded = 4 - bci % 4;
    if (opcode == "tableswitch") {
        return padded + 12 + 4 * cases;
    }
    if (opcode == "lookupswitch") {
        return padded + 8 + 8 * cases;
    }
    if (opcode == "goto_w") {
        return 5;
    }
    if (opcode == "ret_w") {
        return 4;
    }
    if (opcode == "goto") {
        return 3;
    }
    return opcode == "ret" ? 2 : 1;
}

class ListingParser {
public:
    ClassListing parse(std::string_view text) {
        while (!text.empty()) {
            readLine(takeUntil(text, '\n'));
        }
        finishMethod();
        return std::move(m_listing);
    }

private:
    void readLine(std::string_view whole) {
        std::string_view line = trimmed(whole);
        if (m_listing.name.empty()) {
            readHeader(line);
        } else if (whole.starts_with("  ") && whole.size() > 2 && whole[2] != ' ') {
            finishMethod();
            m_method.declaration = line;
        } else if (m_inSwitch) {
            readCase(line);
        } else if (takePrefix(line, "descriptor: ")) {
            m_method.descriptor = line;
        } else if (takePrefix(line, "line ")) {
            const MaybeInt number = takeInteger(line);
            if (const MaybeInt bci = takePrefix(line, ": ") ? takeInteger(line) : MaybeInt()) {
                m_lines[bci] = number;
            }
        } else if (const MaybeInt bci = takeInteger(line); bci && takePrefix(line, ": ")) {
            readInstruction(bci, line);
        }
    }

    void readHeader(std::string_view line) {
        if (takePrefix(line, "Compiled from \"")) {
            m_listing.sourceFile = line.substr(0, line.rfind('"'));
            return;
        }
        for (std::string_view word = takeWord(line); line.ends_with('{'); word = takeWord(line)) {
            if (word == "class" || word == "interface") {
                line = trimmedFront(line);
                m_listing.name = line.substr(
                    0, std::min({line.find('<'), line.find(" extends "), line.find(" implements "), line.rfind(" {")}));
                return;
            }
        }
    }

    void readInstruction(MaybeInt bci, std::string_view line) {
        const std::string_view opcode = takeWord(line);
        line = trimmed(line);
        m_inSwitch = opcode.ends_with("switch");
        m_cases = 0;
        Bytecode bytecode{bci, instructionText(opcode, m_inSwitch ? "" : line)};
        if (opcode.starts_with("if") || opcode.starts_with("goto") || opcode.starts_with("jsr")) {
            bytecode.target = parseInteger(line);
        }
        m_method.bytecodes.push_back(std::move(bytecode));
    }

    void readCase(std::string_view line) {
        m_inSwitch = line != "}";
        if (m_inSwitch) {
            m_method.bytecodes.back().instruction.append(m_cases == 0 ? " " : ", ").append(line);
            m_cases += line.starts_with("default") ? 0 : 1;
        }
    }

    void finishMethod() {
        for (Bytecode& bytecode : m_method.bytecodes) {
            if (const auto after = m_lines.upper_bound(bytecode.bci); after != m_lines.begin()) {
                bytecode.line = std::prev(after)->second;
            }
        }
        if (!m_method.bytecodes.empty()) {
            const std::int64_t last = *m_method.bytecodes.back().bci;
            std::string_view instruction = m_method.bytecodes.back().instruction;
            m_method.size = last + lastInstructionLength(takeWord(instruction), last, m_cases);
        }
        if (m_method.descriptor.starts_with('(')) {
            m_listing.methods.push_back(std::move(m_method));
        }
        m_method = {};
        m_lines.clear();
        m_inSwitch = false;
    }

    ClassListing m_listing;
    ListedMethod m_method;
    std::map<MaybeInt, MaybeInt> m_lines; ///< from the bci at which each starts
    std::int64_t m_cases = 0;
    bool m_inSwitch = false;
};

/// javap gives a constructor its class's name and no return type, and calls the static initialiser "static {}".
bool declares(const ListedMethod& listed, std::string_view className, std::string_view name) {
    std::string_view declaration = listed.declaration;
    for (const char* modifier : {"public ", "protected ", "private ", "strictfp "}) {
        takePrefix(declaration, modifier);
    }
    if (name == "<clinit>") {
        return declaration.ends_with("{};");
    }
    if (name == "<init>") {
        const std::string call = absl::StrFormat("%s(", className);
        return declaration.starts_with(call) || (declaration.starts_with('<') && contains(declaration, "> " + call));
    }
    // A name may hold spaces and brackets, but the parameters hold no bracket.
    return declaration.substr(0, declaration.rfind('(')).ends_with(absl::StrFormat(" %s", name));
}

} // namespace

ClassListing parseClassListing(std::string_view text) {
    return ListingParser().parse(text);
}

std::vector<const ListedMethod*> findListed(const ClassListing& listing, const Run& run, const Method& method) {
    std::vector<const ListedMethod*> found;
    for (const ListedMethod& listed : listing.methods) {
        const bool sameType =
            method.descriptor ? listed.descriptor == run.strings[method.descriptor]
                              : !method.parameters || parametersOf(listed.descriptor) == run.strings[method.parameters];
        if (sameType && declares(listed, listing.name, run.strings[method.name])) {
            found.push_back(&listed);
        }
    }
    const auto hasOtherSize = [&](const ListedMethod* listed) {
        return listed->size != method.bytecodeBytes.valueOr(-1);
    };
    if (!std::ranges::all_of(found, hasOtherSize)) {
        std::erase_if(found, hasOtherSize);
    }
    return found;
}

} // namespace jitlens
