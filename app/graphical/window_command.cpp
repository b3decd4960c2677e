#include "commands.h"
#include "console.h"
#include "options.h"

#include <jitlens/model/error.h>
#include <jitlens/ui/launch.h>

#include <charconv>

namespace jitlens {
namespace {

QSize windowSizeOf(const std::string& text) {
    int width = 0;
    int height = 0;
    const char* const end = text.data() + text.size();
    const char* const cross = std::from_chars(text.data(), end, width).ptr;
    const bool isWhole = cross != end && *cross == 'x' && std::from_chars(cross + 1, end, height).ptr == end;
    if (!isWhole || std::min(width, height) < 400 || std::max(width, height) > 8000) {
        throw UsageError("--size takes WxH in pixels, each from 400 to 8000, such as 1280x720");
    }
    return {width, height};
}

} // namespace

Command windowCommand(CLI::App& app) {
    const auto request = std::make_shared<WindowRequest>();
    request->report = printMessage;
    app.add_option("INPUT", request->inputs, "What to open in the window")->type_name("");
    app.add_option("--base", request->baseInputs, "Open these as the base side of a comparison")->type_name("INPUT");
    app.add_option("--new", request->newInputs, "Open these as the new side of a comparison")->type_name("INPUT");
    app.add_option("--page", request->page, "Start on this page")->check(CLI::IsMember(windowPageNames()));
    app.add_option("--method", request->methodText, "Select the method whose name fits this best");
    app.add_option_function<std::int32_t>(
        "--id", [request](std::int32_t id) { request->compileId = id; }, "Select the compilation with this compile id");
    addCodePathOptions(app, request->codePaths);
    addChoice<std::optional<Theme>>(app, "--theme", request->theme,
                                    {{"system", Theme::System}, {"light", Theme::Light}, {"dark", Theme::Dark}},
                                    "The window's colours; by default, those last chosen");
    request->theme.reset();
    app.add_option_function<std::string>(
           "--size", [request](const std::string& text) { request->size = windowSizeOf(text); }, "The window's size")
        ->type_name("WxH");
    app.add_option("--screenshot", request->screenshot, "Save the window once it is loaded, and exit; needs no display")
        ->type_name("OUT.png");
    return {&app, [request] {
                runWindow(*request);
                return exit_status::done;
            }};
}

} // namespace jitlens
