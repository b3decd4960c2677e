#include "commands.h"
#include "console.h"
#include "options.h"

#include <jitlens/model/error.h>
#include <jitlens/ui/launch.h>

#include <absl/strings/ascii.h>

namespace jitlens {
namespace {

/// A plain word that names no file was most likely meant as a command.
void rejectUnknownCommand(const CLI::App& app, const std::string& word) {
    std::error_code missing;
    if (!std::ranges::all_of(word, absl::ascii_isalpha) || std::filesystem::exists(word, missing)) {
        return;
    }
    std::string message = "there is no file or command \"" + word + "\"; the commands are";
    for (const CLI::App* command : app.get_subcommands({})) {
        message.append(" ").append(command->get_name());
    }
    throw UsageError(message);
}

} // namespace

Command windowCommand(CLI::App& app) {
    const auto request = std::make_shared<WindowRequest>();
    request->report = printMessage;
    const auto keepInputs = [&app, request](const std::vector<std::string>& inputs) {
        if (app.count("--screenshot") == 0) {
            rejectUnknownCommand(app, inputs.front());
        }
        request->inputs.assign(inputs.begin(), inputs.end());
    };
    app.add_option_function<std::vector<std::string>>("INPUT", keepInputs, "What to open in the window")->type_name("");
    app.add_option("--base", request->baseInputs, "Open these as the base side of a comparison")->type_name("INPUT");
    app.add_option("--new", request->newInputs, "Open these as the new side of a comparison")->type_name("INPUT");
    app.add_option("--page", request->page, "Start on this page")->check(CLI::IsMember(windowPageNames()));
    app.add_option("--method", request->methodText, "Select the method whose name fits this best");
    addCompileIdOption(app, request->compileId, "Select the compilation with this compile id");
    addCodePathOptions(app, request->codePaths);
    addChoice<std::optional<Theme>>(app, "--theme", request->theme,
                                    {{"system", Theme::System}, {"light", Theme::Light}, {"dark", Theme::Dark}},
                                    "The window's colours; by default, those last chosen");
    request->theme.reset();
    addSizeOption(app, request->size, 400, 8000, "The window's size");
    app.add_option("--screenshot", request->screenshot, "Save the window once it is loaded, and exit; needs no display")
        ->type_name("OUT.png");
    return {&app, [request] {
                runWindow(*request);
                return exit_status::done;
            }};
}

} // namespace jitlens
