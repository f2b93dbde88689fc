#pragma once

#include "core/io/storage/links.h"

namespace ringside {

/// A `Download`. It blocks its thread, and needs a QCoreApplication.
Reply download(const std::string& url, const std::stop_token& stop);

} // namespace ringside
