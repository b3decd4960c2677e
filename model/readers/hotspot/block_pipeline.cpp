#include "readers/hotspot/block_pipeline.h"

#include "readers/hotspot/safe_cut.h"
#include "readers/hotspot/task_parser.h"
#include "readers/input/block_workers.h"
#include "readers/limits.h"

#include <absl/strings/str_format.h>

namespace jitlens::hotspot {
namespace {

/// Cuts an input into blocks that split no task.
class BlockSource {
public:
    explicit BlockSource(Input& input) : m_input(input) {}

    /// False after the last block.
    bool read(BlockText& block) {
        if (m_ended) {
            return false;
        }
        block.truncate(0);
        std::size_t wanted = std::max<std::size_t>(m_input.options().blockBytes, 1);
        std::ranges::copy(m_rest, block.extend(m_rest.size()).begin());
        for (;; wanted = std::max(wanted, block.text().size() / 2)) {
            const std::size_t before = block.text().size();
            const std::size_t count = m_input.read(block.extend(wanted));
            block.truncate(before + count);
            m_ended = count < wanted;
            const std::size_t cut = m_ended ? before + count : safeCut(block.text());
            if (cut > 0 || m_ended) {
                m_rest = block.text().substr(cut);
                block.truncate(cut);
                return true;
            }
            requireWithinLimits(block.text());
        }
    }

private:
    void requireWithinLimits(std::string_view uncut) const {
        if (uncut.size() > limits::lineBytes && !contains(uncut.substr(uncut.size() - limits::lineBytes), "\n")) {
            m_input.refuse(
                absl::StrFormat("a line is longer than %d MiB, which is the limit", limits::lineBytes >> 20U));
        }
        if (uncut.size() > limits::recordBytes) {
            m_input.refuse(absl::StrFormat("one compilation is longer than %d MiB, which is the limit",
                                           limits::recordBytes >> 20U));
        }
    }

    Input& m_input;
    std::string m_rest;
    bool m_ended = false;
};

} // namespace

void parseBlocks(Input& input, const std::function<void(const Block&)>& commit) {
    BlockSource source(input);
    std::array<std::unique_ptr<TaskParser>, BlockWorkers<Block>::mostWorkers> parsers;
    const auto parse = [&](Block& block, std::size_t worker) {
        std::unique_ptr<TaskParser>& parser = parsers.at(worker);
        if (!parser) {
            parser = std::make_unique<TaskParser>();
        }
        block.worker = worker;
        try {
            parser->parse(block);
        } catch (const PastLimit& limit) {
            input.refuse(limit.what());
        }
    };
    BlockWorkers<Block>::run(input, {[&source](Block& block) { return source.read(block.text); }, parse, commit});
}

} // namespace jitlens::hotspot
