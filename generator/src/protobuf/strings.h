#include <google/protobuf/message_lite.h>
#include <climits>
namespace tenon::protobuf {
struct Setting;
struct Serialised;
constexpr bool is_old = GOOGLE_PROTOBUF_VERSION < 4022000;
}  // namespace tenon::protobuf
template <> struct tenon::Text<tenon::protobuf::Setting> {
    Span bytes;
#if GOOGLE_PROTOBUF_VERSION < 4022000
    std::string lift() const { return Text<std::string>{bytes}.lift(); }
#else
    absl::string_view lift() const { return {static_cast<const char*>(bytes.data), bytes.size}; }
#endif
};
template <> struct tenon::Text<tenon::protobuf::Serialised> : Text<std::string> {
    static void lower(Span* out, const google::protobuf::MessageLite& message, Allocate allocate) {
        const std::size_t size = message.ByteSizeLong();
        // An old library may throw for a required field that is not set. A new one lets it pass, or ends the process.
        const bool may_be_refused = size > INT_MAX || (protobuf::is_old && !message.IsInitialized());
        if (may_be_refused) return Text<std::string>::lower(out, message.SerializeAsString(), allocate);
        *out = {allocate_items<std::uint8_t>(allocate, size), size};
        if (size) message.SerializeWithCachedSizesToArray(static_cast<std::uint8_t*>(out->data));
    }
};
