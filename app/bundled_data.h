#pragma once

namespace ringside {

/// Points the portable package's libraries at the fonts and keyboard data that it carries. It does nothing in any other
/// installation. It must be called before Qt or any thread starts.
void useBundledData();

} // namespace ringside
