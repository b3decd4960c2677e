#include "jdk.h"

#include "readers/input/text.h"

#include <jitlens/model/error.h>

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

constexpr std::chrono::seconds javapTimeLimit(60);
/// A javap that is no longer wanted may finish within this time, as the next request is usually for the same class.
constexpr std::chrono::seconds javapGrace(3);

QString javapIn(const QString& home) {
    return home.isEmpty() ? QString() : QStandardPaths::findExecutable("javap", {home + "/bin"});
}

/// Where packages, installers, SDKMAN and IntelliJ put JDKs.
QStringList usualJdkHomes() {
    QStringList homes;
    for (const QString& parent : {QString("/usr/lib/jvm"), QString("/Library/Java/JavaVirtualMachines"),
                                  QDir::homePath() + "/.sdkman/candidates/java", QDir::homePath() + "/.jdks"}) {
        for (const QFileInfo& folder : QDir(parent).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name)) {
            homes << folder.filePath() << folder.filePath() + "/Contents/Home";
        }
    }
    return homes;
}

struct JavapResult {
    std::string listing;
    std::string complaint; ///< empty if it succeeded
};

std::string complaintOf(QProcess& process) {
    if (process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0) {
        return {};
    }
    for (const QString& line : QString::fromUtf8(process.readAllStandardError()).split('\n', Qt::SkipEmptyParts)) {
        if (!line.startsWith("Picked up ")) {
            return line.trimmed().remove(QRegularExpression("^Error: |\\.$")).left(200).toStdString();
        }
    }
    return process.exitStatus() == QProcess::CrashExit ? "it crashed"
                                                       : absl::StrFormat("exit status %d", process.exitCode());
}

/// It runs in `folder`, which is also its whole class path.
JavapResult runJavap(const std::filesystem::path& javap, const QTemporaryDir& folder, const QString& subject,
                     const std::stop_token& stop) {
    if (!folder.isValid()) {
        throw Error("there is no temporary folder for javap");
    }
    QProcess process;
    process.setWorkingDirectory(folder.path());
    process.setStandardInputFile(QProcess::nullDevice());
    // Options meant for the user's own programs could make javap's JVM log, or wait for a debugger.
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.remove("JAVA_TOOL_OPTIONS");
    environment.remove("_JAVA_OPTIONS");
    process.setProcessEnvironment(environment);
    process.start(QString::fromStdU16String(javap.u16string()),
                  {"-J-XX:TieredStopAtLevel=1", "-J-Dfile.encoding=UTF-8", "-J-Dstdout.encoding=UTF-8",
                   "-J-Duser.language=en", "-c", "-l", "-p", "-s", "-classpath", ".", subject});
    if (!process.waitForStarted()) {
        throw Error("javap cannot be started");
    }
    const auto started = std::chrono::steady_clock::now();
    while (!process.waitForFinished(50) && process.state() != QProcess::NotRunning) {
        if (std::chrono::steady_clock::now() - started > (stop.stop_requested() ? javapGrace : javapTimeLimit)) {
            process.kill();
            process.waitForFinished();
            if (stop.stop_requested()) {
                throw Cancelled();
            }
            throw Error(absl::StrFormat("javap did not finish in %d seconds", javapTimeLimit.count()));
        }
    }
    return {QString::fromUtf8(process.readAllStandardOutput()).toStdString(), complaintOf(process)};
}

std::string listingOf(JavapResult result) {
    if (!result.complaint.empty()) {
        throw Error("javap failed (" + result.complaint + ")");
    }
    return std::move(result.listing);
}

} // namespace

Jdk Jdk::find(MaybeInt version) {
    const auto at = [](const QString& javap) { return Jdk(QFileInfo(javap).filesystemCanonicalFilePath()); };
    QString javap = javapIn(qEnvironmentVariable("JAVA_HOME"));
    javap = javap.isEmpty() ? QStandardPaths::findExecutable("javap") : javap;
    if (javap.isEmpty()) {
        throw Error("there is no javap in JAVA_HOME or on the path; it comes with a JDK");
    }
    if (const MaybeInt found = at(javap).version(); found && version && found != version) {
        for (const QString& home : usualJdkHomes()) {
            if (const QString other = javapIn(home); !other.isEmpty() && at(other).version() == version) {
                return at(other);
            }
        }
    }
    return at(javap);
}

MaybeInt Jdk::version() const {
    QFile release(home() / "release");
    if (!release.open(QIODevice::ReadOnly)) {
        return {};
    }
    static const QRegularExpression pattern(R"re(\bJAVA_VERSION="(?:1\.)?(\d+))re");
    return parseInteger(pattern.match(QString::fromUtf8(release.readAll())).captured(1).toStdString());
}

std::optional<std::filesystem::path> Jdk::sources() const {
    for (const char* place : {"lib/src.zip", "src.zip"}) {
        if (std::error_code error; std::filesystem::is_regular_file(home() / place, error)) {
            return home() / place;
        }
    }
    return std::nullopt;
}

std::string Jdk::listClassFile(std::string_view bytes, const std::stop_token& stop) const {
    // The copy has a fixed name, so nothing from a log reaches javap's command line.
    const QString name = "listed.class";
    const QTemporaryDir folder;
    QFile copy(folder.filePath(name));
    const auto size = static_cast<qint64>(bytes.size());
    if (!folder.isValid() || !copy.open(QIODevice::WriteOnly) || copy.write(bytes.data(), size) != size ||
        !copy.flush()) {
        throw Error("the class cannot be copied to a temporary folder for javap");
    }
    copy.close();
    return listingOf(runJavap(m_javap, folder, name, stop));
}

std::string Jdk::listOwnClass(std::string_view name, const std::stop_token& stop) const {
    // A plain dotted name cannot be taken for an option, a path or a URL.
    static const QRegularExpression plain(R"(\A[A-Za-z_]\w*(\.[A-Za-z_$][\w$]*)+\z)");
    const QString subject = QString::fromStdString(std::string(name));
    if (!plain.match(subject).hasMatch()) {
        return {};
    }
    JavapResult result = runJavap(m_javap, QTemporaryDir(), subject, stop);
    return result.complaint.starts_with("class not found") ? "" : listingOf(std::move(result));
}

} // namespace jitlens
