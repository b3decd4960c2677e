#include "drawing.h"

#include "console.h"

#include <jitlens/ui/chart_export.h>

#include <QApplication>

#include <future>

namespace jitlens {

void analyseThenDraw(const std::function<void()>& analyse, const std::function<void()>& draw) {
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
    // Other systems always have their own platform, and keep their fonts there. A desktop's theme would want its
    // display.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
#endif
    std::future<void> analysis = std::async(std::launch::async, analyse);
    std::string name = "jitlens";
    std::array<char*, 2> arguments = {name.data(), nullptr};
    int count = 1;
    QApplication::setDesktopSettingsAware(false);
    // Qt warns if it finds no place to look for a display, though it needs none.
    const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& /*context*/, const QString& text) {
            if (type == QtFatalMsg) {
                printMessage(text.toStdString());
            }
        });
    const QApplication application(count, arguments.data());
    qInstallMessageHandler(usual);
    prepareForCharts();
    analysis.get();
    draw();
}

} // namespace jitlens
