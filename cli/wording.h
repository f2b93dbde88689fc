#pragma once

#include "core/base/message.h"

namespace ringside {

// Messages as the console gives them, with each remedy as a flag.

/// "--set gpus=N"
std::string flagFor(const Remedy& remedy);
/// The message's text, followed by its remedies: "12 calls left out; see them with --where stage=init."
std::string consoleText(const Message& message);
/// A note on a figure or a table, where a warning says that it is one.
std::string consoleSentence(const Message& message);
/// A problem of a file: "file:line: warning: text".
std::string consoleLine(const Message& message);

} // namespace ringside
