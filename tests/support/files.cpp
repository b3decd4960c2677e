#include "support/support.h"

#include <QProcess>

#include <fstream>
#include <sstream>

namespace jitlens::test {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    std::string result;
    std::size_t start = 0;
    for (std::size_t found = 0; (found = text.find(from, start)) != std::string::npos; start = found + from.size()) {
        result.append(text, start, found - start).append(to);
    }
    if (start == 0) {
        throw std::runtime_error("the text lacks " + std::string(from));
    }
    return result.append(text.erase(0, start));
}

std::string readFile(const std::filesystem::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw std::runtime_error("cannot read " + path.string());
    }
    std::ostringstream content;
    content << file.rdbuf();
    return content.str();
}

std::filesystem::path TempFolder::path() const {
    return m_folder.path().toStdString();
}

std::filesystem::path TempFolder::write(std::string_view name, std::string_view content) const {
    std::filesystem::path file = path() / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << content;
    return file;
}

ProcessResult runProcess(const std::string& program, const std::vector<std::string>& arguments,
                         std::string_view standardInput, const std::filesystem::path& workingFolder) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        environment.remove(name);
    }
    const TempFolder settings;
    environment.insert("XDG_CONFIG_HOME", QString::fromStdString(settings.path().string()));
    QStringList list;
    for (const std::string& argument : arguments) {
        list.push_back(QString::fromStdString(argument));
    }
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(QString::fromStdString(workingFolder.string()));
    process.start(QString::fromStdString(program), list);
    process.write(standardInput.data(), static_cast<qint64>(standardInput.size()));
    process.closeWriteChannel();
    constexpr int patienceMs = 300'000;
    const bool ended = process.waitForFinished(patienceMs) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

ProcessResult runJitlens(const std::vector<std::string>& arguments, std::string_view standardInput) {
    return runProcess(programPath().string(), arguments, standardInput);
}

} // namespace jitlens::test
