#pragma once

#include <jitlens/model/code_notes.h>
#include <jitlens/model/machine_code.h>

#include <stop_token>

namespace jitlens {

struct Bytecode {
    MaybeInt bci;            ///< -1 is the method's entry; none holds the notes that the log does not place
    std::string instruction; ///< as javap prints it, without constant pool indices; may be empty without the class
    MaybeInt line;
    MaybeInt target; ///< the bci that it jumps to
    std::vector<CodeNote> notes;
};

struct SourceFile {
    std::string name; ///< without its folder
    std::vector<std::string> lines;
};

/// One method's bytecode and source, with the notes of one frame of one compilation.
struct MethodCode {
    MethodId method;
    /// By bci, with the unplaced last. Without the right class, only those that the log tells of, and `bytecodeProblem`
    /// says why.
    std::vector<Bytecode> bytecodes;
    std::string bytecodeProblem;
    std::shared_ptr<const SourceFile> source; ///< null if `sourceProblem` says why
    std::string sourceProblem;
    std::string notesProblem; ///< set if calls have no notes because none were recorded
};

/// Finds the classes and sources of one run's methods, and keeps them. Any thread may ask; it takes a while at first.
class CodeLibrary {
public:
    CodeLibrary(const Run& run, const CodePaths& paths);
    ~CodeLibrary();

    /// The place's frame, or its method if it has no compilation. Where the class is missing, the comments in `machine`
    /// supply opcodes and lines. Throws Cancelled.
    MethodCode read(const Place& place, const MachineCode& machine, const std::stop_token& stop = {});

private:
    class Shelves;
    const Run& m_run;
    std::unique_ptr<Shelves> m_shelves;
};

} // namespace jitlens
