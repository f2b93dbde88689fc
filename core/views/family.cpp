#include "core/views/family.h"

#include <algorithm>

namespace ringside {

const std::vector<Family>& allFamilies() {
    static const std::vector<Family> families{servingFamily(), sweepFamily(), commLogFamily()};
    return families;
}

const Family& familyOf(Kind kind) {
    static const Family plain;
    const auto found = std::ranges::find(allFamilies(), kind, &Family::kind);
    return found == allFamilies().end() ? plain : *found;
}

} // namespace ringside
