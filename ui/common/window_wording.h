#pragma once

#include "core/base/message.h"

namespace ringside {

/// A message where the window has no room for buttons. A remedy names the control that it needs.
std::string windowText(const Message& message);
/// As it stands under a figure.
std::string windowSentence(const Message& message);

} // namespace ringside
