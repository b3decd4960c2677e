#include "analysis/code/assembly_text.h"
#include "analysis/code/disassembler.h"
#include "analysis/code/printed_code.h"
#include "code_samples.h"

#include <QRegularExpression>
#include <gmock/gmock.h>

#include <random>

namespace jitlens::test {
namespace {

MachineCode machineCodeOf(const Run& run, int compileId, AssemblySyntax syntax = AssemblySyntax::Intel) {
    return readMachineCode(run, compilationOf(run, compileId), syntax);
}

/// Its file stays, so that its machine code can be read.
struct EditedLog {
    explicit EditedLog(std::string_view text) : run(loadRuns(folder.write("edited.log", text)).front().run) {}

    TempFolder folder;
    RunPtr run;
};

const Instruction& commented(const MachineCode& code, std::string_view comment) {
    for (const Instruction& instruction : code.instructions) {
        if (std::ranges::any_of(instruction.comments, [&](const std::string& it) { return it.starts_with(comment); })) {
            return instruction;
        }
    }
    throw std::runtime_error("no such comment: " + std::string(comment));
}

std::vector<std::string> textsOf(const std::vector<Instruction>& instructions) {
    std::vector<std::string> texts;
    std::ranges::transform(instructions, std::back_inserter(texts), &Instruction::text);
    return texts;
}

/// "OFFSET MNEMONIC", with one name where the two disassemblers differ only in spelling.
std::string comparable(std::uint64_t offset, QString text) {
    text.remove(QRegularExpression("^(?:data16 |rex\\S* |lock |cs )+"))
        .replace(QRegularExpression("^xchg +ax,ax"), "nop");
    return std::to_string(offset) + " " + text.section(' ', 0, 0).replace("sal", "shl").toStdString();
}

TEST(Assembly, AgreesWithObjdump) {
    std::size_t compared = 0;
    for (const char* sample : {"hotspot/asm-hex-jdk17.log.zst", "hotspot/asm-hex-jdk25.log.zst",
                               "code/till-jdk17.log.zst", "code/till-jdk25.log.zst"}) {
        const jitlens::Run& run = sampleRun(sample);
        std::string bytes;
        std::vector<std::string> ours;
        for (const CompilationId id : run.compilations.ids()) {
            for (const Instruction& instruction : readMachineCode(run, id, AssemblySyntax::Intel).instructions) {
                ours.push_back(comparable(bytes.size(), QString::fromStdString(instruction.text)));
                bytes += instruction.bytes;
            }
        }
        const TempFolder folder;
        const ProcessResult dump = runProcess("objdump", {"-Dz", "-b", "binary", "-m", "i386:x86-64", "-M", "intel",
                                                          "--no-show-raw-insn", folder.write("code", bytes).string()});
        ASSERT_EQ(dump.status, 0) << dump.err;
        std::vector<std::string> theirs;
        const QRegularExpression line("^ *([0-9a-f]+):\t(.*)$", QRegularExpression::MultilineOption);
        for (const QRegularExpressionMatch& match : line.globalMatch(QString::fromStdString(dump.out))) {
            theirs.push_back(comparable(match.captured(1).toULongLong(nullptr, 16), match.captured(2)));
        }
        ASSERT_EQ(ours.size(), theirs.size()) << sample;
        for (std::size_t index = 0; index < ours.size(); ++index) {
            // Capstone lacks some of AVX-512, whose names start with v or k. Those must still start at the same byte.
            const QString asBytes =
                QString::fromStdString(theirs[index]).replace(QRegularExpression(" [vk].*"), " .byte");
            ASSERT_THAT(ours[index], testing::AnyOf(theirs[index], asBytes.toStdString())) << sample;
        }
        compared += ours.size();
    }
    EXPECT_GT(compared, 2000U);
}

TEST(Assembly, GivesCommentsOnHexToTheirInstructions) {
    const MachineCode code = machineCodeOf(sampleRun(tillLog), tillTotalId);
    EXPECT_EQ(code.caveat, "");
    EXPECT_EQ(code.instructions.front().section, "Verified Entry Point");
    EXPECT_THAT(code.instructions.front().remarks, testing::Contains("# parm1: rdx = int"));
    EXPECT_EQ(commented(code, "implicit exception").text, "mov r10d, dword ptr [rsi + 8]");
    EXPECT_EQ(commented(code, "{metadata('shop/Till$Pear')}").text, "cmp r10d, 0x1001000");
    EXPECT_EQ(commented(code, "*ifge {reexecute=0").mnemonic(), "jl");
    EXPECT_EQ(commented(code, "*iadd").text, "add ebp, r11d");
    EXPECT_EQ(commented(code, "{poll_return}").text, "cmp rsp, qword ptr [r15 + 0x340]");
    EXPECT_EQ(&commented(code, "{static_call}"), &commented(code, "*invokestatic tax"));
    EXPECT_TRUE(commented(code, "*invokestatic tax").isCall());
}

TEST(Assembly, LinksJumpsAndPlacesInstructionsInInlinedFrames) {
    const jitlens::Run& run = sampleRun(tillLog);
    const MachineCode code = machineCodeOf(run, tillTotalId);
    const CodePosition refund{InlinedFrames(run, compilationOf(run, tillTotalId)).inlinedAt({{}, 43}).front(), 1};
    const Instruction& jump = commented(code, "*ifge {reexecute=0");
    EXPECT_EQ(jump.position, refund);
    ASSERT_TRUE(jump.target);
    const Instruction& landing = code.instructions[*jump.target];
    EXPECT_EQ(landing.text, "mov esi, 0xffffff45");
    EXPECT_GT(landing.label, 0);
    EXPECT_EQ(landing.position, refund);
    EXPECT_FALSE(code.instructions[*jump.target - 1].position) << "the return before the trap is no part of it";
    EXPECT_TRUE(commented(code, "*ifge {reexecute=1").isTrap());
}

TEST(Assembly, PutsABytecodeAndItsInnermostFrameOnOneLine) {
    const Instruction call{.comments = {"*invokevirtual get {reexecute=0 rethrow=0 return_oop=0}",
                                        "- (reexecute) java.util.HashMap::get@2 (line 556)",
                                        "- app.Main::run@7 (line 9)", "{optimized virtual_call}"}};
    EXPECT_THAT(call.briefComments(),
                testing::ElementsAre("HashMap::get@2 (line 556) invokevirtual get", "{optimized virtual_call}"));
    EXPECT_TRUE(call.callsJava());
    EXPECT_FALSE(call.mayBeTrap());
}

TEST(Assembly, DoesNotSpreadASafepointsBytecodeOverOtherCode) {
    const MachineCode code = machineCodeOf(sampleRun("code/till-jdk25.log.zst"), 44);
    const Instruction& call = commented(code, "*invokestatic tax");
    EXPECT_EQ(std::ranges::count(code.instructions, call.position, &Instruction::position), 1);
    EXPECT_THAT(code.caveat, testing::HasSubstr("-XX:+DebugNonSafepoints"));
}

TEST(Assembly, OffersBothSyntaxes) {
    EXPECT_EQ(machineCodeOf(sampleRun(tillLog), tillTotalId).instructions[2].text, "sub rsp, 0x20");
    EXPECT_EQ(machineCodeOf(sampleRun(tillLog), tillTotalId, AssemblySyntax::Att).instructions[2].text,
              "subq $0x20, %rsp");
}

TEST(Assembly, KeepsHsdisTextAsItStands) {
    EXPECT_THAT(
        rowsOf(codeTable("assembly", sampleRun("hotspot/asm-hsdis-jdk8.log.zst"), 4),
               {"address", "instruction", "inferred_bci", "comment"}),
        testing::IsSupersetOf({"0x00007f898107ac57|jnl 0x7f898107aeaf|28|*if_icmpge; - Osr::twoLoops@28 (line 22)",
                               "0x00007f898107ac55|cmp %ebp,%ebx|28|-"}));
    const MachineCode code = machineCodeOf(sampleRun("hotspot/asm-hsdis-jdk11.log.zst"), 5);
    EXPECT_EQ(code.instructions.front().section, "Entry Point, Verified Entry Point, Constants");
    EXPECT_EQ(code.instructions.back().address, 0x7fa9e4a6c177U);
    EXPECT_EQ(code.instructions.at(commented(code, "*if_icmpge").target.value()).address, 0x7fa9e4a6c14cU);
}

TEST(Assembly, DecodesAarch64) {
    const std::string text = "[MachCode]\n[Verified Entry Point]\n"
                             "  0x1000: 1f20 03d5 | 4000 00b4 \n"
                             "  0x1008: ;   {static_call}\n"
                             "  0x1008: 0001 3fd6 | ffff ffff | c003 5fd6\n[/MachCode]\n";
    for (const char* architecture : {"aarch64", ""}) {
        const MachineCode code = parsePrintedCode(text, architecture, AssemblySyntax::Att);
        EXPECT_THAT(textsOf(code.instructions), testing::ElementsAre("nop", testing::MatchesRegex("cbz x0, #?0x100c"),
                                                                     "blr x8", ".inst 0xffffffff", "ret"));
        EXPECT_EQ(commented(code, "{static_call}").text, "blr x8");
    }
    EXPECT_THAT(parsePrintedCode(text, "", {}).caveat, testing::HasSubstr("AArch64 is inferred"));
    EXPECT_THAT(parsePrintedCode(text, "riscv64", {}).caveat, testing::HasSubstr("riscv64 is shown as bytes"));
}

TEST(Assembly, StaysInStepAfterVectorInstructionsThatCapstoneLacks) {
    // vpternlogd zmm0, zmm1, [rsp+0x100], 0x96; kmovq k7, rbx; vpopcntd zmm1, zmm2; ret
    const std::string bytes = QByteArray::fromHex("62f375482544240496c4e1fb92fb62f27d4855cac3").toStdString();
    const std::vector<Instruction> instructions = disassemble(bytes, 0, Cpu::Amd64, AssemblySyntax::Intel);
    ASSERT_EQ(instructions.size(), 4U);
    EXPECT_EQ(instructions.back().text, "ret");
}

TEST(Assembly, SkipsTheRestOfAnInstructionThatC1PatchesLater) {
    // The site: jmp stub, five dead bytes, ret. The stub: movabs rdx, 0; its record; call; jmp site.
    const std::string bytes =
        QByteArray::fromHex("e915000000 0000000000 c3 48ba0000000000000000 b8000f050a e800100000 e9dcffffff")
            .toStdString();
    EXPECT_THAT(textsOf(disassemble(bytes, 0x100, Cpu::Amd64, AssemblySyntax::Intel)),
                testing::ElementsAre("jmp 0x11a", ".skip 5", "ret", "movabs rdx, 0", "mov eax, 0xa050f00",
                                     "call 0x111f", "jmp 0x100"));
}

TEST(Assembly, RejoinsWhatAnotherThreadInterrupted) {
    const std::string other = "<writer thread='7'/>\n<task_queued compile_id='9'/>\n  0x10: ff\n<writer thread='5'/>\n";
    EXPECT_EQ(ownTextOf("  0x10: 48 \n" + other + "  0x14: c3\n"), "  0x10: 48 \n  0x14: c3\n");
    EXPECT_EQ(ownTextOf("; - A::\n" + other + "<init>@1 &apos;&amp;lt;\n</print_nmethod>\n"),
              "; - A::<init>@1 '&lt;\n");
    EXPECT_EQ(ownTextOf("  0x10: 48\n<writer thread='7'/>\ncut off"), "  0x10: 48\n");

    const std::string sample = sampleText(tillLog);
    const std::size_t writer = sample.rfind("<writer thread=", sample.find("<print_nmethod compile_id='36'"));
    const std::string back = sample.substr(writer, sample.find('\n', writer) + 1 - writer);
    const EditedLog edited(replaced(sample, "85ed 7c45 | ", "85ed 7c\n<writer thread='7'/>\nhello\n" + back + "45 | "));
    EXPECT_EQ(rowsOf(codeTable("assembly", *edited.run, tillTotalId)),
              rowsOf(codeTable("assembly", sampleRun(tillLog), tillTotalId)));
}

TEST(Assembly, IsTheSameWithWindowsLineEnds) {
    const EditedLog edited(replaced(sampleText(tillLog), "\n", "\r\n"));
    EXPECT_EQ(rowsOf(codeTable("assembly", *edited.run, tillTotalId)),
              rowsOf(codeTable("assembly", sampleRun(tillLog), tillTotalId)));
}

TEST(Assembly, SaysWhyThereIsNone) {
    const Table table = codeTable("assembly", sampleRun(tillLog), 35);
    ASSERT_TRUE(table.notRecorded);
    EXPECT_THAT(table.notRecorded->flags, testing::HasSubstr("-XX:+PrintAssembly"));

    const EditedLog edited(sampleText(tillLog));
    std::filesystem::remove(edited.folder / "edited.log");
    EXPECT_THAT(machineCodeOf(*edited.run, tillTotalId).missing.value().sentence, testing::HasSubstr("edited.log"));
}

TEST(Assembly, StaysInOrderHoweverTheTextIsDamaged) {
    const jitlens::Run& run = sampleRun(tillLog);
    const std::string whole = readSourceText(run, run.compilations[compilationOf(run, tillTotalId)].assembly);
    std::mt19937 random(7);
    for (int round = 0; round < 300; ++round) {
        std::string text = whole;
        for (int edit = 0; edit < 20; ++edit) {
            const std::string piece = text.substr(random() % text.size(), random() % 12);
            text.replace(random() % text.size(), random() % 12, piece);
        }
        std::uint64_t end = 0;
        for (const Instruction& instruction : parsePrintedCode(ownTextOf(text), "amd64", {}).instructions) {
            ASSERT_GE(instruction.address, end);
            end = instruction.address + instruction.bytes.size();
        }
    }
}

} // namespace
} // namespace jitlens::test
