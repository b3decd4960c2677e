#include "analysis/common/places.h"

#include <jitlens/model/method_names.h>

#include <absl/strings/str_format.h>

namespace jitlens {

Place inCode(Place place) {
    place.topic = place.bci ? Topic::Code : Topic::Method;
    return place;
}

Place placeOf(const Run& run, const Annotation& annotation) {
    Place place = Place::of(run, annotation.compilation);
    if (annotation.frame || annotation.method == place.method) {
        place.frame = annotation.frame;
        place.bci = annotation.bci ? std::max(annotation.bci, MaybeInt(0)) : annotation.bci; // -1 is the method's entry
    }
    return inCode(place);
}

std::string siteName(const Run& run, MethodId method, MaybeInt bci) {
    if (!method) {
        return "(a place that the log does not give)";
    }
    const std::string_view name = run.index<MethodNames>().brief(method);
    return bci ? absl::StrFormat("%s @ %d", name, *bci) : std::string(name);
}

std::string briefClassName(const Run& run, StringId name) {
    const std::string full = javaClassName(run.strings[name]);
    return full.substr(full.rfind('.') + 1);
}

} // namespace jitlens
