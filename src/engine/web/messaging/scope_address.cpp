#include "engine/web/messaging/scope_address.h"

#include "engine/runtime/other_threads.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {
namespace {

struct OwnAddress final : js::Cell {
  std::shared_ptr<ScopeAddress> address;
};

}  // namespace

std::shared_ptr<ScopeAddress> ScopeAddress::of(GlobalScope& global) {
  std::shared_ptr<ScopeAddress>& address = global.supplement<OwnAddress>().address;
  if (address) return address;
  address = std::make_shared<ScopeAddress>();
  if (!global.is_active()) return address;
  address->loop_ = &runtime::EventLoop::current();
  address->global_ = &global;
  global.on_deactivation(address.get(), [address] {
    const std::scoped_lock lock(address->mutex_);
    address->loop_ = nullptr;
    address->global_ = nullptr;
  });
  return address;
}

void ScopeAddress::post(Task task) {
  auto run = [self = shared_from_this(), task = std::move(task)] mutable {
    if (!self->global_) return;
    const js::RealmScope realm(self->global_->main_realm());
    task(*self->global_);
  };
  const std::scoped_lock lock(mutex_);
  if (!loop_) return;
  if (loop_ == &runtime::EventLoop::current())
    loop_->post(std::move(run));
  else
    loop_->post_from_any_thread(
        [run = std::move(run), work = runtime::other_threads::Work()] mutable { run(); });
}

}  // namespace skiff::web
