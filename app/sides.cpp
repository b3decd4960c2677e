#include "sides.h"
#include "options.h"

#include "console.h"

#include <jitlens/model/error.h>
#include <jitlens/model/load.h>

namespace jitlens {

void addSideInputs(CLI::App& command, SideInputs& inputs) {
    addInputs(command, inputs.plain)->required(false);
    command.add_option("--base", inputs.base, "The runs before a change")->type_name("INPUT");
    command.add_option("--new", inputs.next, "The runs after it")->type_name("INPUT");
}

std::vector<LabelledRun> loadSides(const SideInputs& inputs) {
    std::vector<LabelledRun> runs;
    const auto add = [&runs](std::span<const std::string> paths, RunGroup group) {
        if (paths.empty()) {
            return;
        }
        for (LabelledRun& each : loadInputs(paths)) {
            each.group = group == RunGroup::None ? each.group : group;
            each.colour = static_cast<int>(runs.size());
            runs.push_back(std::move(each));
        }
    };
    add(inputs.plain, RunGroup::None);
    add(inputs.base, RunGroup::Base);
    add(inputs.next, RunGroup::New);
    if (runs.empty()) {
        throw UsageError("an INPUT is required");
    }
    makeLabelsDistinct(runs);
    return runs;
}

} // namespace jitlens
