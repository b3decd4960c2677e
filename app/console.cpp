#include "console.h"

#include <jitlens/model/error.h>
#include <jitlens/model/load.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstring>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace jitlens {
namespace {

/// A percentage on a terminal, once a load has taken long enough to need one.
class TerminalProgress {
public:
    ~TerminalProgress() { clear(); }

    void clear() {
        if (m_shown.exchange(-1) >= 0) {
            std::fputs("\r\033[K", stderr);
        }
    }

    void show(double share) {
        const int percent = static_cast<int>(share * 100);
        if (m_terminal && std::chrono::steady_clock::now() > m_showFrom && m_shown.exchange(percent) != percent) {
            std::fprintf(stderr, "\rreading %d%%", percent);
        }
    }

private:
    bool m_terminal = isatty(fileno(stderr)) != 0;
    std::chrono::steady_clock::time_point m_showFrom =
        std::chrono::steady_clock::now() + std::chrono::milliseconds(300);
    std::atomic<int> m_shown = -1;
};

} // namespace

void printResult(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) {
        return;
    }
    if (errno == EPIPE) {
        throw PipeClosed();
    }
    throw Error(std::string("standard output: ") + std::strerror(errno));
}

void printMessage(std::string_view text) {
    std::fprintf(stderr, "jitlens: %s\n", printable(text).c_str());
}

void printNotRecorded(std::string_view subject, const NotRecorded& why) {
    printMessage(std::string(subject) + ": " + why.sentence + (why.flags.empty() ? "" : " Flags: " + why.flags));
}

void forEachInputRun(std::span<const std::string> inputs, const std::function<void(LabelledRun)>& take) {
    TerminalProgress progress;
    const std::vector<std::filesystem::path> paths(inputs.begin(), inputs.end());
    forEachRun(paths, {.progress = [&progress](double share) { progress.show(share); }}, [&](LabelledRun each) {
        progress.clear();
        for (const Diagnostic& diagnostic : each.run->diagnostics) {
            const std::string flags(each.run->strings[diagnostic.flags]);
            printMessage(describe(*each.run, diagnostic) + (flags.empty() ? "" : ". Flags: " + flags));
        }
        take(std::move(each));
    });
}

std::vector<LabelledRun> loadInputs(std::span<const std::string> inputs) {
    std::vector<LabelledRun> runs;
    forEachInputRun(inputs, [&runs](LabelledRun run) { runs.push_back(std::move(run)); });
    return runs;
}

} // namespace jitlens
