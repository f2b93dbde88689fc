#include "tests/support/program.h"

#include <QCoreApplication>
#include <QDir>
#include <QtTest/QTest>

namespace ringside {
namespace {

constexpr int patienceMs = 60'000;

std::string statusField(pid_t process, std::string_view name) {
    for (const std::string& line : split(contentOf(fmt::format("/proc/{}/status", process)), '\n')) {
        if (line.starts_with(name)) {
            return split(line, ':').back();
        }
    }
    return {};
}

pid_t parentOf(pid_t process) {
    return QString::fromStdString(statusField(process, "PPid")).toInt();
}

bool descendsFrom(pid_t process, pid_t ancestor) {
    const pid_t parent = parentOf(process);
    return parent == ancestor || (parent > 1 && descendsFrom(parent, ancestor));
}

} // namespace

Program::Program(const QString& path, const Names& arguments) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        environment.remove(name);
    }
    environment.insert("CUDA_VISIBLE_DEVICES", "");
    m_process.setProcessEnvironment(environment);
    QStringList words;
    for (const std::string& argument : arguments) {
        words << QString::fromStdString(argument);
    }
    m_process.start(path, words);
    m_process.waitForStarted();
}

void Program::send(const std::string& input) {
    m_process.write(QByteArray::fromStdString(input));
    m_process.closeWriteChannel();
}

Outcome Program::finish() {
    // Through the event loop, so that a test's own server can answer meanwhile.
    eventually([this] { return m_process.state() == QProcess::NotRunning; });
    const bool exited = m_process.state() == QProcess::NotRunning && m_process.error() == QProcess::UnknownError &&
                        m_process.exitStatus() == QProcess::NormalExit;
    return {exited ? m_process.exitCode() : -1, m_process.readAllStandardOutput().toStdString(),
            m_process.readAllStandardError().toStdString()};
}

QString ringsidePath() {
    return QCoreApplication::applicationDirPath() + "/ringside";
}

Outcome runRingside(const Names& arguments) {
    return Program(ringsidePath(), arguments).finish();
}

bool eventually(const std::function<bool()>& condition) {
    return QTest::qWaitFor(condition, patienceMs);
}

std::vector<pid_t> processesUnder(pid_t ancestor) {
    std::vector<pid_t> processes;
    for (const QString& entry : QDir("/proc").entryList(QDir::Dirs)) {
        if (const pid_t process = entry.toInt(); process > 0 && descendsFrom(process, ancestor)) {
            processes.push_back(process);
        }
    }
    return processes;
}

std::vector<pid_t> ranksUnder(pid_t ancestor) {
    std::vector<pid_t> ranks = processesUnder(ancestor);
    std::erase_if(ranks, [](pid_t process) { return statusField(process, "Name") != "ringside-worker"; });
    return ranks;
}

Names sharedFilesOf(pid_t process) {
    Names files;
    for (const std::string& line : split(contentOf(fmt::format("/proc/{}/maps", process)), '\n')) {
        if (const std::size_t start = line.find("/dev/shm/");
            start != std::string::npos && !line.ends_with("(deleted)")) {
            addOnce(files, line.substr(start));
        }
    }
    return files;
}

bool areGone(const std::vector<pid_t>& processes) {
    return std::ranges::all_of(processes, [](pid_t process) {
        const std::string state = statusField(process, "State");
        return state.empty() || state.starts_with('Z');
    });
}

std::string examplePath(const std::string& name) {
    return sourcePath("resources/examples/" + name);
}

} // namespace ringside
