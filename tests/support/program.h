#pragma once

#include "tests/support/scratch.h"

#include <QProcess>

namespace ringside {

struct Outcome {
    /// -1 after a crash or a hang.
    int status = -1;
    std::string out;
    std::string err;
};

/// A real process, with no display.
class Program {
public:
    Program(const QString& path, const Names& arguments);

    /// All of its standard input.
    void send(const std::string& input);
    Outcome finish();
    pid_t id() const { return static_cast<pid_t>(m_process.processId()); }

private:
    QProcess m_process;
};

QString ringsidePath();
Outcome runRingside(const Names& arguments);

/// Runs the event loop until the condition holds; false if it does not within a generous time.
bool eventually(const std::function<bool()>& condition);

std::vector<pid_t> processesUnder(pid_t ancestor);
/// The workers among those.
std::vector<pid_t> ranksUnder(pid_t ancestor);
/// The files in /dev/shm that it has mapped.
Names sharedFilesOf(pid_t process);
bool areGone(const std::vector<pid_t>& processes);

std::string examplePath(const std::string& name);

} // namespace ringside
