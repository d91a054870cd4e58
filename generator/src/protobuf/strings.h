#include <google/protobuf/message_lite.h>
#include <climits>
namespace tenon::protobuf {
#if GOOGLE_PROTOBUF_VERSION >= 4022000
using Setting = absl::string_view;
#else
using Setting = std::string;
#endif
struct Serialised;
}  // namespace tenon::protobuf
template <> struct tenon::Text<tenon::protobuf::Serialised> : Text<std::string> {
    static void lower(Span* out, const google::protobuf::MessageLite& message, Allocate allocate) {
        const std::size_t size = message.ByteSizeLong();
        // The library decides what becomes of a message that it would refuse.
        if (size > INT_MAX || !message.IsInitialized()) return Text<std::string>::lower(out, message.SerializeAsString(), allocate);
        *out = {allocate_items<std::uint8_t>(allocate, size), size};
        if (size) message.SerializeWithCachedSizesToArray(static_cast<std::uint8_t*>(out->data));
    }
};
